package notify

import (
	"slices"
	"sync"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/journal"
	"aw/emit/internal/protocol"
)

// uniqueID is the length from which an episode's id is taken to be unique, as the glue takes it.
const uniqueID = 10

// line is a line of the log that all readers share. It never holds a message.
type line struct {
	T       float64        `json:"t"`
	Episode string         `json:"episode"`
	Event   string         `json:"event"`
	State   protocol.State `json:"state"`
	Reason  string         `json:"reason,omitempty"`
}

const sharedLog = journal.File[line]("glue.jsonl")

// Log tells the other readers, and aw explain, what has been done about an episode.
func Log(info protocol.Info, event, reason string) {
	_ = sharedLog.Append(line{float64(time.Now().Unix()), info.Episode, event, info.State, reason}) // Notices work without it.
}

// JournalReader returns a test of whether the log has one of some events for a record. It reads the log once, if at all.
func JournalReader() func(r board.Record, events ...string) bool {
	lines := sync.OnceValue(sharedLog.Read)
	return func(r board.Record, events ...string) bool {
		return len(r.Episode) >= uniqueID && slices.ContainsFunc(lines(), func(l line) bool {
			return l.Episode == r.Episode && l.State == r.State && slices.Contains(events, l.Event)
		})
	}
}
