package board

import (
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

func rank(r Record, now time.Time) int { return r.Read(now).State.Spec().Rank }

// Highest returns the entry whose glyph a tab shows: the first of the highest rank. It is zero if there is none.
func Highest(entries []Entry, now time.Time) Entry {
	if len(entries) == 0 {
		return Entry{}
	}
	return slices.MaxFunc(entries, func(a, b Entry) int { return rank(a.Record, now) - rank(b.Record, now) })
}

// Caption is the text that follows a tab's glyph: a limit's countdown, or a space and the name of a running command.
func (r Record) Caption(commandWidth int, now time.Time) string {
	reading := r.Read(now)
	if reading.State == protocol.Running && r.Name != "" && commandWidth > 0 {
		return " " + protocol.Line(r.Name, commandWidth)
	}
	return reading.Countdown
}

// Tally is the number of entries that show one state.
type Tally struct {
	State protocol.State
	Count int
}

// Summary counts the entries that need the user, by falling need, and then those that work.
func Summary(entries []Entry, now time.Time) []Tally {
	counts := map[protocol.State]int{}
	for _, e := range entries {
		counts[e.Read(now).State]++
	}
	specs := protocol.States()
	slices.SortStableFunc(specs, func(a, b protocol.Spec) int { return b.Need - a.Need })
	var tallies []Tally
	for _, spec := range specs {
		if counts[spec.State] > 0 && (spec.Need > 0 || spec.State == protocol.Working) {
			tallies = append(tallies, Tally{spec.State, counts[spec.State]})
		}
	}
	return tallies
}

// NextChange returns when one of the entries may next read differently, because its limit counts down.
// It is zero if none will.
func NextChange(entries []Entry, now time.Time) time.Time {
	var next time.Time
	for _, e := range entries {
		if e.Read(now).Countdown == "" {
			continue
		}
		until, step := time.Unix(e.Until, 0), time.Minute
		if until.Sub(now) > 24*time.Hour {
			// Only days are shown, but a timer may not count the time that the machine sleeps.
			// A day is taken off a minute late, because the minutes are rounded up.
			until, step = until.Add(time.Minute), time.Hour
		}
		if at := until.Add(-(until.Sub(now) - 1).Truncate(step)); next.IsZero() || at.Before(next) {
			next = at
		}
	}
	return next
}
