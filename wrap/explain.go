package wrap

import (
	"slices"
	"strings"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/journal"
)

// Change is a new state, or new detail of one. It has the fields of emit.Info, with T, the seconds since the
// recording or the wrapper began, and Reason, a code that docs/states.md explains.
type Change = engine.Change

// Explanation is a state and how it came about.
type Explanation struct {
	emit.Info
	Reason string `json:"reason"`
	// Rule is the id of the rule that decided, if one did, and Text the screen text that it matched.
	Rule string `json:"rule,omitempty"`
	Text string `json:"text,omitempty"`
	// Changes are the latest, oldest first.
	Changes []Change `json:"changes"`
	// Notices are what the terminal's glue did about those changes.
	Notices []Notice `json:"notices"`
}

func explanationOf(why engine.Explanation) Explanation {
	return Explanation{Info: why.Info, Reason: why.Reason, Rule: why.Rule, Text: why.Text, Changes: why.Changes, Notices: []Notice{}}
}

// Explain says how the agent's state came about.
func (a Agent) Explain() (Explanation, error) {
	why, err := ask(a, control.Client.Explain)
	if err != nil {
		return Explanation{}, err
	}
	e := explanationOf(why)
	for _, notice := range Notices() {
		// The glue adds a suffix to an episode for the end of its limit.
		if slices.ContainsFunc(e.Changes, func(c Change) bool {
			return notice.Episode == c.Episode || strings.HasPrefix(notice.Episode, c.Episode+":")
		}) {
			e.Notices = append(e.Notices, notice)
		}
	}
	return e, nil
}

// LogEntry is a line of the wrappers' log: a change of an agent's state, or a Fault of aw's own with its Stack.
type LogEntry = journal.Entry

// Log returns what this user's wrappers have logged, those that have exited too, oldest first.
func Log() []LogEntry { return journal.Read[LogEntry](journal.WrapperLog) }
