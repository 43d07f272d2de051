package detect

import (
	"cmp"
	"time"

	"aw/emit"
)

// Source is the channel on which a report came.
type Source string

// The sources.
const (
	FromStatus Source = "status"
	FromHook   Source = "hook"
	// FromState is `aw state`, or an aw_state in the program's output.
	FromState Source = "state"
)

// What only a report can say.
const (
	// Resumed is work within a turn. It ends a request, and starts no turn: it may come late.
	Resumed Says = "resumed"
	// Withdrawn says that the reporter has left.
	Withdrawn Says = "withdrawn"
	// Unreadable is the state unknown, reported.
	Unreadable Says = "unknown"
)

// Report is something that the program, or a hook of its, said about it.
type Report struct {
	Source Source
	Says   Says
	// Reason is a code for the log, never text from the program.
	Reason  string
	Kind    Kind
	Message string
	// Detail ranks the message of a wait.
	Detail     Detail
	Until      time.Time
	Background int
	// Fresh says that a new conversation has replaced the last one.
	Fresh bool
	Heard Heard
}

// Heard is what a hook's payload says of the conversation's task.
type Heard struct {
	// Session is the conversation's id, if the agent gives one.
	Session string `json:"session,omitempty"`
	Prompt  string `json:"prompt,omitempty"`
	Title   string `json:"title,omitempty"`
}

// After returns what is known once a report has come. The first prompt of a conversation and its latest title count.
func (h Heard) After(report Report) Heard {
	next := report.Heard
	if report.Fresh || report.Says == Withdrawn || next.Session != "" && next.Session != h.Session {
		h = Heard{}
	}
	return Heard{Session: cmp.Or(next.Session, h.Session), Prompt: cmp.Or(h.Prompt, next.Prompt), Title: cmp.Or(next.Title, h.Title)}
}

// StateReport turns a word of the protocol into a report.
func StateReport(state emit.State, message string) Report {
	says := map[emit.State]Says{
		emit.Limited: Limited, emit.Waiting: Waiting, emit.Error: Error, emit.Working: Working,
		emit.Done: Done, emit.Running: Working, emit.Idle: Interrupted, emit.Unknown: Unreadable,
	}[state]
	if says == "" {
		return Report{Source: FromState, Says: Withdrawn, Reason: "state:cleared"}
	}
	return Report{Source: FromState, Says: says, Reason: "state:" + string(state), Message: message, Detail: Exact}
}

// State is the word that a report comes to when nothing weighs it.
func (r Report) State() emit.State {
	switch r.Says {
	case Working, Resumed:
		return emit.Working
	case Ready, Interrupted:
		return emit.Idle
	case Withdrawn:
		return ""
	}
	return emit.State(r.Says)
}
