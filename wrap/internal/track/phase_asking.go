package track

import (
	"cmp"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const dialogClosed = "dialog-closed"

// asking is the time in which the agent waits for an approval or an answer.
type asking struct {
	since time.Time
	// answered says that a key has chosen something, though the screen may still show the dialog.
	answered bool
	wording  wording
	dialog   Dialog
	// turn is nil for a question outside a turn, such as whether to trust a folder.
	turn *turn
	// end is a report that the turn is over, which waits for the dialog to close.
	end *reportedEnd
}

func (p asking) next(e evidence) step {
	p = p.hear(e)
	return first(
		loseTrack(e),
		stopAtLimit(p, p.end, e),
		p.keepAsking(e),
		p.close(e),
	)
}

// hear takes a key or a report.
func (p asking) hear(e evidence) asking {
	p.wording = p.wording.after(e)
	p.answered = e.news.chose || p.answered && e.news.report.Says != detect.Waiting
	if p.turn == nil && e.reportBeginsTurn() {
		p.turn = new(e.newTurn())
	}
	if p.turn != nil {
		p.turn, p.end = new(p.turn.afterReport(p.end != nil, e)), p.end.after(*p.turn, e)
	}
	return p
}

func (p asking) keepAsking(e evidence) step {
	question, at := e.question(p.turn != nil)
	// Scrolling can hide a dialog whole. It is then over only once it is answered or the agent moves on.
	scrolledAway := e.promptIsHidden() && e.disturbedAt.After(p.since) && !p.answered &&
		e.authority.screenLeads() && e.reports.request.Says == "" && !e.busy()
	shown := e.history.Shown
	shown.Message, shown.Kind = p.wording.text, cmp.Or(shown.Kind, question.Kind)
	var replacedAt time.Time
	switch p.dialog, replacedAt = p.dialog.after(e); {
	case at.IsZero() && !scrolledAway:
		return step{}
	case at.IsZero():
		return e.stay(p)
	case e.reached(replacedAt):
		return p.askAnother(shown, e)
	case p.answered:
		return e.stay(p, replacedAt).showing(shown)
	}
	return e.stay(p.paused(e.now), replacedAt).showing(shown)
}

// askAnother gives a dialog that follows another without a gap an episode of its own. The user is then told of it,
// and an answer that is meant for the first cannot reach it.
func (p asking) askAnother(shown Status, e evidence) step {
	if drawn := e.dialogMessage(); drawn != p.dialog.subject {
		p.wording = wording{message: drawn, onScreen: drawn}
	}
	p.dialog, p.answered, p.wording.wasAnswered = e.newDialog(), false, false
	shown.Reason, shown.Quote, shown.Message, shown.Kind = e.sign.reason(), e.sign.Quote, p.wording.text, cmp.Or(e.sign.kind(), shown.Kind)
	return e.stay(p.paused(e.now)).showing(e.history.another(shown, e.now))
}

// paused stops the turn's clock. A finish that is reported with a question is no finish.
func (p asking) paused(now time.Time) asking {
	if p.turn != nil {
		p.turn = new(p.turn.paused(now))
	}
	if p.end != nil && p.end.Says == detect.Done {
		p.end = nil
	}
	return p
}

// close hands the event on to the phase that the question interrupted.
func (p asking) close(e evidence) step {
	var behind phase = resting{}
	status := Status{State: emit.Idle, Reason: dialogClosed}
	if p.turn != nil {
		t := p.turn.resumed(e.now)
		if behind = t.phase(p.end, resting{}); t.announced {
			status = t.workingStatus(e.whyResumed(), e)
		}
	}
	e.news.moved = false // The dialog's going is no sign of work.
	s := behind.next(e)
	if saysNothingNew := s.status.State == "" || s.status.State == emit.Waiting; saysNothingNew {
		s.status = status
	}
	return s
}

// ask is the transition to asking. While a dialog may be only half drawn, the phase stays as it is.
func ask(from phase, end *reportedEnd, e evidence) step {
	open := turnOf(from)
	status, at := e.question(open != nil)
	switch {
	case e.guessing, at.IsZero():
		return step{}
	case !e.reached(at):
		return e.stay(from, at)
	}
	p := asking{since: e.now, turn: open, end: end, dialog: e.newDialog()}.paused(e.now)
	p.wording = wording{message: e.bestMessage(), onScreen: e.dialogMessage()}
	if status.State, status.Message = emit.Waiting, p.wording.text; open != nil {
		status.Worked = p.turn.clock.at(e.now)
	}
	return move(p, status)
}

// question returns what the agent asks and from when that is believed, or never if it asks nothing.
func (e evidence) question(inTurn bool) (Status, time.Time) {
	if e.request != nil {
		status := Status{Reason: e.request.Reason, Kind: e.request.Kind}
		if e.sign.isDialog() {
			status.Kind = cmp.Or(status.Kind, e.sign.kind())
		}
		if e.awaitsSubject() {
			return status, after(flashTime, e.reports.request.since)
		}
		return status, e.now
	}
	certain, lead := e.sign.says() == detect.Waiting, e.reports.lead.Says
	// A generic rule does not overrule status reports. But a plan dialog is reported as a finish, and only the screen tells them apart.
	statusAllows := e.authority.statusLeads() && (lead == detect.Waiting || lead == detect.Done && inTurn)
	believed := e.authority.screenLeads() || statusAllows || certain && e.authority.hasOwnRules()
	switch {
	case !believed || !e.showsDialog():
		return Status{}, never
	case e.awaitsSubject():
		return e.sign.status(), after(flashTime, e.signAt)
	}
	return e.sign.status(), after(drawTime, e.signAt)
}

// awaitsSubject says that the dialog or a hook is about to tell better what the agent asks for. That is worth a moment,
// because the user is notified of a wait only once, with its first message.
func (e evidence) awaitsSubject() bool {
	switch best := e.bestMessage(); {
	case best.text != "" && best.detail >= detect.Shown, e.request != nil && e.request.Source == detect.FromState:
		return false
	case e.sign.isDialog() && !e.sign.In.IsOffScreen():
		return best.detail == detect.PartShown && e.reports.hasHooks
	}
	return e.screen.Drawn
}
