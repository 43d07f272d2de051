package tmux

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/tty"
)

// record is what is remembered of a pane. It is stored in the pane option @aw_record.
type record struct {
	board.Pane
	// FirstPID is the pane's first process, which changes when the pane is respawned.
	FirstPID int `json:"shell,omitempty"`
	// Owner is the process whose death ends what aw_state announced, or 0.
	Owner int `json:"owner,omitempty"`
}

// decode reads an option that holds JSON in base64, which every tmux prints as it is. A damaged value reads as empty.
func decode[T any](option string) (value T) {
	var empty T
	text, err := base64.StdEncoding.DecodeString(option)
	if err != nil || json.Unmarshal(text, &value) != nil {
		return empty
	}
	return value
}

func encode(value any) string {
	text, _ := json.Marshal(value) // Strings, numbers and booleans cannot fail.
	return base64.StdEncoding.EncodeToString(text)
}

// encoded is the value of @aw_record, which is empty if there is nothing to remember.
func (r *record) encoded() string {
	if r.IsEmpty() {
		return ""
	}
	return encode(r)
}

// dropLeftovers drops what producers that were killed could not clear.
func (p *pane) dropLeftovers() {
	r := p.record
	if r.FirstPID != p.pid {
		*r = record{FirstPID: p.pid}
	}
	if p.dead {
		r.Running, r.Spinner = nil, nil
	}
	if p.dead || r.Owner > 0 && tty.Exited(r.Owner) {
		r.Owner = 0
		r.ClearAgents()
	}
}

// applyNote takes "EPISODE seen" or "EPISODE unread", as the glue of aw's first release writes into @aw_note.
func (r *record) applyNote(note string, now time.Time) {
	if episode, ok := strings.CutSuffix(note, " seen"); ok {
		r.Mark(episode, true, now)
	} else if episode, ok := strings.CutSuffix(note, " unread"); ok {
		r.Mark(episode, false, now)
	}
}

// records lists what the pane shows, as a snapshot has it.
func (p *pane) records() []board.Record {
	var records []board.Record
	for _, e := range p.record.Shown() {
		e.ID, e.Visible = p.id, e.Visible && p.visible
		records = append(records, e.Record)
	}
	return records
}
