package track

import (
	"time"

	"aw/wrap/internal/detect"
)

// longestStart is how long a program that never stops drawing goes without a state.
const longestStart = 3 * time.Second

// starting is the time before anything has been announced.
type starting struct{}

func (p starting) next(e evidence) step {
	return first(
		loseTrack(e),
		beginTurn(p, e),
		stopAtLimit(p, nil, e),
		ask(p, nil, e),
		p.becomeReady(e),
	)
}

func (p starting) becomeReady(e evidence) step {
	drawnAt := earliest(after(repaintTime, e.changedAt), after(longestStart, e.firstDrawnAt))
	switch {
	case e.news.report.Says == detect.Ready:
		return rest(e.news.report.Reason)
	case e.screen.Prompt:
		return rest("prompt")
	case !e.screen.Drawn:
		return e.stay(p)
	case e.reached(drawnAt):
		return rest("drawn")
	}
	return e.stay(p, drawnAt)
}
