package wrap

import (
	"io"

	"aw/emit"
	"aw/wrap/internal/journal"
	"aw/wrap/internal/report"
)

// ReportState tells the wrapper of this process's pane, or else the terminal itself. agent may be empty.
func ReportState(state emit.State, agent, message string) error {
	return guarded(func() error { return report.State(state, agent, message) })
}

// ReportHook does the same with an agent's own payload, of which it reads the first JSON value.
func ReportHook(agent string, payload io.Reader, rulesDir string) error {
	return guarded(func() error { return report.Hook(agent, payload, rulesDir) })
}

// guarded turns a panic into an error. A panic would exit with 2, and from a hook that blocks the agent's turn.
func guarded(work func() error) (err error) {
	if !journal.Guard("report", func() { err = work() }) {
		return journal.ErrFault
	}
	return err
}
