package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// Follow tracks a program that nothing wraps, and returns the status after its latest report.
// The status has no state if the report is only a vaguer account of the wait that is shown.
//
// Each report then comes from a process of its own, which has no screen to weigh it against and no time to wait.
// So it is believed as a state word is, and the tracker is rebuilt each time from the history, which the caller stores.
func (h *History) Follow(now time.Time, report detect.Report) Status {
	if reached(now, h.Limit.Until) {
		h.Limit = Status{}
	}
	source := report.Source
	if source == detect.FromHook && report.Says == detect.Waiting && h.Shown.State == emit.Waiting && (report.Message == "" || report.Detail < h.Detail) {
		return Status{}
	}
	h.HadTurn = h.HadTurn || report.Says != detect.Ready
	t := New(Options{}, func(Status) {})
	t.history, t.phase = *h, h.phase(now)
	// An agent's hooks may tell of one question twice, but a script that reports a wait again asks something new.
	if report.Says == detect.Waiting && report.Source == detect.FromState && h.Shown.State == emit.Waiting {
		t.Report(now, detect.StateReport(emit.Working, ""))
	}
	if report.Source = detect.FromState; report.Says == detect.Resumed {
		report.Says = detect.Working // The hook that began the turn may have been missed.
	}
	t.Report(now, report)
	*h = t.history
	h.Detail = report.Detail
	// The history holds no text, and a report that changes nothing is announced again with its own.
	status := h.Shown
	status.Message, status.Kind, status.Background, status.Fresh = report.Message, report.Kind, report.Background, !h.HadTurn
	return briefed(status, source)
}

// phase returns the phase that the last announcement left a program in, if only reports are known of it.
func (h History) phase(now time.Time) phase {
	t := turn{announced: true, sawWork: true, clock: stopwatch{earlier: h.Shown.Worked, since: h.Shown.Since}}
	switch h.Shown.State {
	case emit.Working:
		return working{t}
	case emit.Waiting:
		t.clock.since = time.Time{}
		return asking{since: now, turn: &t}
	}
	return resting{}
}
