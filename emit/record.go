package emit

import (
	"time"

	"aw/emit/internal/board"
)

// Record is an announcement, with what the user has done about it.
type Record struct {
	Info
	// Seen and Unread are the user's latest mark on the Episode of the record's Reading.
	Seen, Unread bool
}

// Reading is what a record means at one moment: its state as shown, its look, and its place in a list.
type Reading = board.Reading

// Read says what the record means now, by the same rules as a terminal's tab bar.
func (r Record) Read(now time.Time) Reading {
	return board.Record{Info: r.Info, Seen: r.Seen, Unread: r.Unread}.Read(now)
}
