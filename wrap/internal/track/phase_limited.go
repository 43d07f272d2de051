package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const limitReset = "limit:reset"

// limited is the time in which a usage limit stops the agent.
type limited struct {
	// onScreen says that the screen told of the limit, and not only a report.
	onScreen bool
	// inFooter says that a footer or a dialog has shown it, which they do only while it holds.
	inFooter bool
}

func (p limited) next(e evidence) step {
	if !e.guessing && e.showsLimit(nil) {
		p.inFooter = true
		return first(loseTrack(e), beginTurn(p, e), p.awaitReset(e)) // Its dialog is no question.
	}
	return first(loseTrack(e), beginTurn(p, e), ask(p, nil, e), p.awaitReset(e))
}

// awaitReset ends the limit at its time or, if it has none, when the screen moves on.
func (p limited) awaitReset(e evidence) step {
	shown := e.history.Shown
	if e.reached(shown.Until) {
		// The reset time stays in the record, because a time that has passed is what lights the tab.
		return move(resting{}, Status{State: emit.Idle, Reason: limitReset, Episode: shown.Episode, Since: shown.Until, Until: shown.Until})
	}
	messageIsGone := p.onScreen && e.sign.says() != detect.Limited && e.screen.Prompt && !e.screen.Scrolled
	movedOn := messageIsGone && !e.guessing && (p.inFooter || e.user.submitAt.After(shown.At))
	if !shown.Until.IsZero() || !movedOn {
		return e.stay(p, shown.Until)
	}
	if goneAt := after(e.options.Settle, e.signAt); !e.reached(goneAt) {
		return e.stay(p, goneAt)
	}
	return rest("limit:gone")
}

// stopAtLimit is the transition to limited when a footer or a dialog shows a limit, perhaps in the middle of a turn.
func stopAtLimit(from phase, end *reportedEnd, e evidence) step {
	if e.guessing || !e.showsLimit(turnOf(from)) {
		return step{}
	}
	if at := after(flashTime, e.signAt); !e.reached(at) {
		return e.stay(from, at)
	}
	return enterLimit(e.sign.status(), end, e)
}

// showsLimit says that a footer or a dialog shows a limit, and that nothing since has outdated it. The turn may be nil.
func (e evidence) showsLimit(open *turn) bool {
	if e.sign.says() != detect.Limited || e.sign.In.IsTranscript() || e.authority == stateWord {
		return false
	}
	wasReset := e.history.limitResetAt.After(e.signAt) || e.history.Shown.Reason == limitReset
	retried := open != nil && open.began.After(e.signAt) || e.reports.lead.Says == detect.Working && e.reports.lastAt.After(e.signAt)
	return !wasReset && !retried
}

// enterLimit takes the reset time from the report of the turn's end, if there is one, or else from the messages.
func enterLimit(status Status, end *reportedEnd, e evidence) step {
	p := limited{onScreen: e.sign.says() == detect.Limited}
	var text string
	var until time.Time
	if end != nil {
		text, until = end.Message, end.Until
	}
	if p.onScreen {
		text = e.sign.Context + "\n" + text
	}
	if until.IsZero() {
		until = detect.ResetTime(text, e.now)
	}
	return move(p, briefed(e.history.limited(status, until), end.source()))
}
