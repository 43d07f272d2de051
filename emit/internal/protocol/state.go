// Package protocol defines what aw says to a terminal: the states, the aw_info variable, and how a variable is encoded.
package protocol

import (
	"fmt"
	"slices"
	"strings"
)

// State is one word of the aw_state variable.
type State string

// The states, by falling rank.
const (
	Limited State = "limited"
	Waiting State = "waiting"
	Error   State = "error"
	Working State = "working"
	Done    State = "done"
	Running State = "running"
	Idle    State = "idle"
	Unknown State = "unknown"
)

// Spec is one row of the table of states.
type Spec struct {
	State State
	// Rank decides what a tab of several panes shows: the highest.
	Rank int
	// Need orders the jump key and lists: the highest first, and 0 never calls the user.
	Need int
	// Glyph is the default symbol; for Working, the first frame of the spinner.
	Glyph string
	// UntilSeen says that the state ranks as Idle once it has been looked at.
	UntilSeen bool
	// Aliases are other words accepted on input.
	Aliases []string
}

// States returns the table of states, by falling rank. All generated glue is rendered from it.
func States() []Spec {
	return []Spec{
		{State: Limited, Rank: 8, Need: 1, Glyph: "↻"},
		{State: Waiting, Rank: 7, Need: 4, Glyph: "◆", Aliases: []string{"blocked", "permission"}},
		{State: Error, Rank: 6, Need: 3, Glyph: "✗", UntilSeen: true},
		{State: Working, Rank: 5, Glyph: "⠋"},
		{State: Done, Rank: 4, Need: 2, Glyph: "●", UntilSeen: true},
		{State: Running, Rank: 3, Glyph: "▶"},
		{State: Idle, Rank: 2, Glyph: "○", Aliases: []string{"stopped"}},
		{State: Unknown, Rank: 1, Glyph: "·"},
	}
}

// Spec returns the state's row, or a zero row for a word that is no state.
func (s State) Spec() Spec {
	for _, spec := range States() {
		if spec.State == s {
			return spec
		}
	}
	return Spec{}
}

// ParseState reads a state or one of its aliases, in any letter case.
func ParseState(word string) (State, error) {
	wanted := strings.ToLower(strings.TrimSpace(word))
	var words []string
	for _, spec := range States() {
		if wanted == string(spec.State) || slices.Contains(spec.Aliases, wanted) {
			return spec.State, nil
		}
		words = append(words, string(spec.State))
	}
	return "", fmt.Errorf("%q is not a state; use one of %s", word, strings.Join(words, ", "))
}
