package wrap

import (
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/track"
)

// maxChanges is how many changes a wrapper keeps in memory.
const maxChanges = 300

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

// history is the latest changes of one program.
type history struct {
	changes []Change
}

func (h *history) add(status track.Status, info emit.Info, start time.Time) Change {
	change := Change{T: status.At.Sub(start).Round(time.Millisecond).Seconds(), Info: info, Reason: status.Reason}
	h.changes = append(h.changes[max(0, len(h.changes)-maxChanges+1):], change)
	return change
}

func (h *history) explain(o *observer) Explanation {
	e := Explanation{
		Info: emit.Info{State: emit.Unknown, Agent: o.agent}, Reason: "nothing-drawn",
		Changes: append([]Change{}, h.changes...), Notices: []Notice{},
	}
	if len(h.changes) == 0 {
		return e
	}
	last := h.changes[len(h.changes)-1]
	e.Info, e.Reason, e.Text = last.Info, last.Reason, o.tracker.Status().Quote
	if source, rule, _ := strings.Cut(e.Reason, ":"); source == "screen" || source == "hook" {
		e.Rule = rule
	}
	// A report often comes first; the rule that agrees with it shows what on the screen it is about.
	if rule, text, agrees := o.tracker.Corroboration(); agrees && e.Text == "" {
		e.Rule, e.Text = rule, text
	}
	e.Text = emit.Line(e.Text, 400)
	return e
}
