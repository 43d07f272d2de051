package track

import (
	"cmp"
	"slices"
	"time"

	"aw/wrap/internal/detect"
)

// maxDeferredReports is how many of the latest reports a suspension keeps.
const maxDeferredReports = 32

// suspended covers Ctrl-Z. An agent takes its screen down before it stops and repaints some time after it goes on,
// and neither that nor the silence between says anything about its turn. So events are kept for Tracker.wake.
type suspended struct {
	behind phase
	// until is never while the program is stopped.
	until time.Time

	keys    news
	screen  *detect.Evidence
	reports []detect.Report
}

func (p suspended) next(e evidence) step {
	p.keys = news{typed: p.keys.typed || e.news.typed, chose: p.keys.chose || e.news.chose, line: cmp.Or(e.news.line, p.keys.line)}
	return e.stay(p, p.until)
}

func (p suspended) withReport(report detect.Report) suspended {
	p.reports = append(slices.Clone(p.reports[max(0, len(p.reports)+1-maxDeferredReports):]), report)
	return p
}

// suspend is the transition from any phase. It only moves the end of a suspension that has begun.
func suspend(from phase, until time.Time) suspended {
	p, isSuspended := from.(suspended)
	if !isSuspended {
		p.behind = from
	}
	p.until = until
	return p
}

// awake returns the phase behind a suspension, and any other phase itself.
func awake(p phase) phase {
	if s, isSuspended := p.(suspended); isSuspended {
		return s.behind
	}
	return p
}
