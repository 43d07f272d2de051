package wrap

import (
	"slices"
	"strings"

	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/journal"
)

// Change is a new state, or new detail of one. It has the fields of emit.Info, with T, the seconds since the
// recording or the wrapper began, and Reason, a code that docs/states.md explains.
type Change = engine.Change

// Explanation is a state and how it came about. It has the fields of emit.Info and the Reason, the Rule that decided
// and the screen Text that it matched, the latest Changes, and the glue's Notices about those.
type Explanation = engine.Explanation

// Explain says how the agent's state came about.
func (a Agent) Explain() (Explanation, error) {
	e, err := ask(a, control.Client.Explain)
	for _, notice := range Notices() {
		// The glue adds a suffix to an episode for the end of its limit.
		if slices.ContainsFunc(e.Changes, func(c Change) bool {
			return notice.Episode == c.Episode || strings.HasPrefix(notice.Episode, c.Episode+":")
		}) {
			e.Notices = append(e.Notices, notice)
		}
	}
	return e, err
}

// LogEntry is a line of the wrappers' log: a change of an agent's state, or a Fault of aw's own with its Stack.
type LogEntry = journal.Entry

// Log returns what this user's wrappers have logged, those that have exited too, oldest first.
func Log() []LogEntry { return journal.WrapperLog.Read() }
