// Package board is aw's reader in Go. It keeps what panes have announced, and decides what is shown, what
// needs the user, and what has been seen. It does no I/O and has no clock. The Lua and the Python are the
// other two readers, and all three pass the cases in testdata/glue.
package board

import (
	"cmp"
	"fmt"
	"time"

	"aw/emit/internal/protocol"
)

// resetSuffix makes the end of a limit an episode of its own, to be seen apart from the limit.
const resetSuffix = ":reset"

// longestLimit is how far away a reset can be and still be believed.
const longestLimit = 400 * 24 * time.Hour

// Fresh is the look of an idle agent that has had no prompt yet. Every other look is named after its state.
const Fresh = "fresh"

// Record is one announcement, with what the user has done about it.
type Record struct {
	protocol.Info
	// ID is the tmux pane that a record of a snapshot comes from.
	ID string `json:"id,omitempty"`
	// Visible is false for a record that tmux has in a hidden pane.
	Visible bool `json:"visible"`
	Seen    bool `json:"seen,omitempty"`
	// Unread says that the user has asked for the record to be lit again.
	Unread bool `json:"unread,omitempty"`
	// Frame is the value of a spinner variable, which is drawn in place of the glyph.
	Frame string `json:"frame,omitempty"`
	// Beside says that a visible record is not in the pane that has the keys.
	Beside bool `json:"beside,omitempty"`
	// Session names the tmux session of a record that no client shows.
	Session string `json:"session,omitempty"`
	// Key is the text of the private key that takes a client of tmux to the record's pane.
	Key string `json:"key,omitempty"`
	// Notified says that the episode's notice has been sent by someone else.
	Notified bool `json:"notified,omitempty"`
}

// HasKeys says that the user's keys go to the record's own pane, if they go to the pane that announced it.
func (r Record) HasKeys() bool { return r.Visible && !r.Beside }

// Reading is what a record means at one moment.
type Reading struct {
	// State is the state to draw and to rank. What has been seen is idle, and a limit that has reset is done.
	State protocol.State
	// Look names the glyph and its colour: the state's word, or "fresh".
	Look string
	// Episode is the id under which the record is marked seen or unread.
	Episode string
	// Countdown is the time until a limit resets, such as "1h59m", or empty.
	Countdown string

	since int64
}

// Read says what the record means now.
func (r Record) Read(now time.Time) Reading {
	reading := Reading{State: r.State, Episode: r.Episode, since: r.Since}
	switch left := time.Unix(r.Until, 0).Sub(now); {
	case r.Until <= 0 || left > longestLimit:
	case r.State == protocol.Limited && left > 0:
		reading.Countdown = countdown(left)
	case r.State == protocol.Limited || r.State == protocol.Idle:
		// A wrapper announces the end of a limit as idle with the limit's Until, and its clock may be ahead of ours.
		reading.State, reading.Episode, reading.since = protocol.Done, r.Episode+resetSuffix, r.Until
	}
	switch {
	case r.Seen && reading.State.Spec().UntilSeen:
		reading.State = protocol.Idle
	case r.Unread && !r.Seen && reading.State == protocol.Idle:
		reading.State = protocol.Done
	}
	if reading.Look = string(reading.State); reading.State == protocol.Idle && r.Fresh {
		reading.Look = Fresh
	}
	return reading
}

// EndsWhenSeen says that the record is lit, and that looking at it would end that.
func (r Record) EndsWhenSeen(now time.Time) bool { return r.Read(now).State.Spec().UntilSeen }

// Unmarked says what the record means before the user has seen it or marked it unread.
func (r Record) Unmarked(now time.Time) Reading { return Record{Info: r.Info}.Read(now) }

// Compare orders a list of agents. Those that need the user come first, the longest kept waiting at the top.
// Then come those in use, the latest at the top, and last the fresh ones.
func (r Reading) Compare(other Reading) int {
	mine, theirs := r.State.Spec(), other.State.Spec()
	byAge := cmp.Compare(r.since, other.since)
	if mine.Need == 0 {
		byAge = -byAge
	}
	return cmp.Or(theirs.Need-mine.Need, count(r.Look == Fresh)-count(other.Look == Fresh), theirs.Rank-mine.Rank, byAge)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// countdown rounds up, so that a limit never shows 0m.
func countdown(left time.Duration) string { return span(left + time.Minute - 1) }

// span writes a length of time in whole minutes, hours or days, and in seconds below a minute.
func span(length time.Duration) string {
	const hour, day = 60, 24 * 60
	switch minutes := length / time.Minute; {
	case minutes == 0:
		return fmt.Sprintf("%ds", length/time.Second)
	case minutes < hour:
		return fmt.Sprintf("%dm", minutes)
	case minutes >= day:
		return fmt.Sprintf("%dd", minutes/day)
	case minutes%hour == 0:
		return fmt.Sprintf("%dh", minutes/hour)
	default:
		return fmt.Sprintf("%dh%dm", minutes/hour, minutes%hour)
	}
}
