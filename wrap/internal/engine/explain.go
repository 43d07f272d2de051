package engine

import (
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/track"
)

const (
	// maxChanges is how many changes an engine remembers.
	maxChanges = 300
	// maxQuote is how many characters of the screen an explanation holds.
	maxQuote = 400
)

// Change is a new state, or new detail of one, and why.
type Change struct {
	// T is the seconds since the recording or the wrapper began.
	T float64 `json:"t"`
	emit.Info
	// Reason is a code: screen:RULE, status:STATE, hook:RULE, state:WORD, or one that docs/states.md lists.
	Reason string `json:"reason"`
}

// Explanation is a state and how it came about.
type Explanation struct {
	emit.Info
	Reason string `json:"reason"`
	// Rule is the id of the rule that decided, if one did, and Text the screen text that it matched.
	Rule string `json:"rule,omitempty"`
	Text string `json:"text,omitempty"`
	// Changes are the latest, oldest first.
	Changes []Change `json:"changes"`
	// Notices are what the terminal's glue did about those changes. The engine leaves the list empty, for a client to fill.
	Notices []Notice `json:"notices"`
}

// Notice is a line of the log in which a terminal's glue notes what the user has seen, and what it has notified.
type Notice struct {
	// T is in Unix seconds.
	T       float64 `json:"t"`
	Episode string  `json:"episode"`
	// Event is seen, unread, notified or held; Reason says why a notification was held.
	Event  string `json:"event"`
	State  string `json:"state,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (e *Engine) addChange(status track.Status) {
	if status.Reason != faultReason {
		e.task.noteStatus(status, e.tracker.LastPrompt())
		e.noteReply(status)
		e.lastTurn.noteStatus(status, e.tracker.LastPrompt().Text)
	}
	if e.config.BeforeChange != nil {
		e.config.BeforeChange()
	}
	change := Change{T: status.At.Sub(e.config.Start).Round(time.Millisecond).Seconds(), Info: e.info(status), Reason: status.Reason}
	e.changes = append(e.changes[max(0, len(e.changes)-maxChanges+1):], change)
	if e.config.OnChange != nil {
		e.config.OnChange(change)
	}
}

// Explain says how the present state came about.
func (e *Engine) Explain() Explanation {
	why := Explanation{Changes: append([]Change{}, e.changes...), Notices: []Notice{}}
	if len(e.changes) == 0 {
		why.State, why.Agent, why.Reason = emit.Unknown, e.config.Agent, "nothing-drawn"
		return why
	}
	last := e.changes[len(e.changes)-1]
	why.Info, why.Reason, why.Text = last.Info, last.Reason, e.tracker.Status().Quote
	if source, rule, _ := strings.Cut(why.Reason, ":"); source == "screen" || source == "hook" {
		why.Rule = rule
	}
	// A report often comes first. The rule that agrees with it shows what on the screen it is about.
	if rule, text, agrees := e.tracker.Corroboration(); agrees && why.Text == "" {
		why.Rule, why.Text = rule, text
	}
	why.Text = emit.Line(why.Text, maxQuote)
	return why
}
