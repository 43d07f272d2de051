// Package emit is aw's protocol for Go programs. A producer announces its state through a Pane, as OSC 1337
// user variables, and a Record says how a reader shows what was announced.
package emit

import "aw/emit/internal/protocol"

// State is one word of the aw_state variable.
type State = protocol.State

// The states, by falling rank.
const (
	Limited = protocol.Limited
	Waiting = protocol.Waiting
	Error   = protocol.Error
	Working = protocol.Working
	Done    = protocol.Done
	Running = protocol.Running
	Idle    = protocol.Idle
	Unknown = protocol.Unknown
)

// Spec is one row of the table of states.
type Spec = protocol.Spec

// Info is the aw_info variable: the detail of one announcement of aw_state.
type Info = protocol.Info

// Var is one set of a user variable. An empty value clears it.
type Var = protocol.Var

// MaxValue is the largest value of a variable, in bytes.
const MaxValue = protocol.MaxValue

// States returns the table of states, by falling rank. All generated glue is rendered from it.
func States() []Spec { return protocol.States() }

// ParseState reads a state or one of its aliases, in any letter case.
func ParseState(word string) (State, error) { return protocol.ParseState(word) }

// Line makes untrusted text safe to draw: one line of at most limit characters,
// with no control, bidi or other invisible character.
func Line(text string, limit int) string { return protocol.Line(text, limit) }
