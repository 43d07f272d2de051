package detect

import (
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
