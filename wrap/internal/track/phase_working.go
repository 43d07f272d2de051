package track

import (
	"time"

	"aw/emit"
)

// longestHidden is how long a screen may hide all evidence of an open turn before the state is unknown.
const longestHidden = time.Minute

// working is a turn that has been announced.
type working struct{ turn turn }

func (p working) next(e evidence) step {
	p.turn = p.turn.after(e)
	return first(
		loseTrack(e),
		hearEnd(p.turn, nil, e),
		stopAtLimit(p, nil, e),
		ask(p, nil, e),
		p.goOn(e),
	)
}

// goOn ends the turn if that is due.
func (p working) goOn(e evidence) step {
	if e.news.unsent && !p.turn.signs.seen() && !p.turn.isReported() {
		return rest("key:unsent")
	}
	end, isClear := p.turn.clearEnd(e)
	if !isClear {
		end = p.turn.likelyEnd(e)
	}
	if e.reached(end.at) {
		return finish(p.turn, nil, end.reason, nil, e)
	}
	unknownAt := never
	if !end.hiddenSince.IsZero() && !p.turn.isReported() {
		unknownAt = after(longestHidden, end.hiddenSince, p.turn.clock.since)
	}
	s := e.stay(p, end.at, unknownAt, p.turn.provenAt(e))
	switch shown := e.history.Shown; {
	case e.reached(unknownAt):
		return s.showing(Status{State: emit.Unknown, Reason: "hidden"})
	case shown.State == emit.Working:
		shown.Message = p.turn.report.message
		return s.showing(shown)
	case p.turn.isReported():
		return s.showing(p.turn.workingStatus(Status{Reason: p.turn.report.reason}, e))
	}
	return s.showing(p.turn.workingStatus(e.whyResumed(), e))
}

// startWorking is the transition that announces a turn.
func startWorking(t turn, why Status, e evidence) step {
	t.announced = true
	return move(working{t}, t.workingStatus(why, e))
}

func (t turn) workingStatus(why Status, e evidence) Status {
	why.State, why.Message, why.Worked = emit.Working, t.report.message, t.clock.at(e.now)
	return why
}

// whyResumed explains the return to work after a dialog, or after the screen had hidden the turn.
func (e evidence) whyResumed() Status {
	switch {
	case e.busy():
		return Status{Reason: e.sign.reason(), Quote: e.sign.Quote}
	case e.history.Shown.State == emit.Waiting:
		return Status{Reason: dialogClosed}
	}
	return Status{Reason: "activity"}
}
