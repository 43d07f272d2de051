package live

import (
	"maps"
	"slices"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/payload"
)

const (
	// answerWithin is how long a request waits for the loop.
	answerWithin = 3 * time.Second
	// statusWithin is how long a request for the status does. After that it gets the last one, so that
	// a busy wrapper is still in aw list.
	statusWithin = 200 * time.Millisecond
)

// Status returns the agent's present status.
func (w *Wrapper) Status() control.Status {
	w.place.Look(statusWithin)
	_ = w.catchUpWithin(statusWithin)
	return w.feed.Latest()
}

// Subscribe waits for the loop to catch up, so that nobody who waits is given a state that has already passed.
func (w *Wrapper) Subscribe() (*control.Subscription, error) {
	if err := w.catchUpWithin(answerWithin); err != nil {
		return nil, err
	}
	return w.feed.Subscribe(), nil
}

// Read returns the screen's lines, after some of those that have scrolled off it.
func (w *Wrapper) Read(linesAbove int) (lines []string, err error) {
	err = w.do(answerWithin, func(r *run) { lines = slices.Concat(r.engine.Above(linesAbove), r.engine.Lines()) })
	return lines, err
}

// Explain says how the agent's state came about.
func (w *Wrapper) Explain() (why engine.Explanation, err error) {
	err = w.do(answerWithin, func(r *run) {
		why = r.engine.Explain()
		why.Info = r.feed.Latest().Info
	})
	return why, err
}

// Place says which pane the agent is in.
func (w *Wrapper) Place() control.Place {
	place := control.Here()
	w.display.do(func(r *emit.Reader) { maps.Copy(place, r.Place()) })
	return place
}

// Focus passes a request's token on to the terminal's glue. Where there is none, it tags the title.
func (w *Wrapper) Focus(token string) {
	w.announcer.focus(token)
	w.display.do((*emit.Reader).Tag)
}

// ReportState takes a state word.
func (w *Wrapper) ReportState(report control.StateReport) error {
	if _, ours := w.origins.trace(report.Origin); !ours {
		return control.ErrOtherPane
	}
	return w.addReport(engine.Report, engine.ReportData(report.State, report.Message))
}

// ReportHook takes a hook's payload.
func (w *Wrapper) ReportHook(report control.HookReport) error {
	callers, ours := w.origins.trace(report.Origin)
	switch {
	case !ours:
		return control.ErrOtherPane
	case w.origins.isNested(callers):
		return nil
	case payload.HasCut(report.Payload):
		w.longTexts.Store(&report.LongTexts)
	}
	return w.addReport(engine.Hook, engine.HookData(w.config.Agent, report.Agent, report.Payload))
}

// addReport does not wait for the loop, because the agent is waiting for its hook.
func (w *Wrapper) addReport(kind engine.Kind, data []byte) error {
	if !w.backlog.add(kind, data) {
		return errBusy
	}
	signal(w.backlog.urgent)
	return nil
}
