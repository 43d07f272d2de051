package track

import (
	"aw/emit"
	"aw/wrap/internal/detect"
)

// resting is the time between turns. It shows idle, or how the last turn ended until the user types.
type resting struct{}

func (p resting) next(e evidence) step {
	return first(
		loseTrack(e),
		beginTurn(p, e),
		stopAtLimit(p, nil, e),
		ask(p, nil, e),
		p.update(e),
	)
}

func (p resting) update(e evidence) step {
	shown, report := e.history.Shown, e.news.report
	switch {
	case report.Fresh:
		return move(p, Status{State: emit.Idle, Reason: report.Reason, Fresh: true})
	case e.news.typed && shown.State.Spec().UntilSeen && e.authority != stateWord:
		return rest("key:typed")
	case e.news.repeated && endsTurn(report.Says):
		shown.Background = report.Background
		return e.stay(p).showing(shown)
	// Some programs say "idle" when the user comes to look, which must not wipe out the finish that they came for.
	case report.Says == detect.Ready && e.reportIsFinal() && e.reached(after(repaintTime, e.disturbedAt)):
		return rest(report.Reason)
	case e.news.recounted && e.authority == ownRules:
		shown.Background = e.screen.Background
		return e.stay(p).showing(shown)
	}
	return e.stay(p)
}

// rest is the transition to idle.
func rest(reason string) step { return move(resting{}, Status{State: emit.Idle, Reason: reason}) }

// loseTrack is the transition from any phase when the state is reported as unknown.
func loseTrack(e evidence) step {
	if e.news.report.Says != detect.Unreadable {
		return step{}
	}
	return move(resting{}, Status{State: emit.Unknown, Reason: e.news.report.Reason})
}
