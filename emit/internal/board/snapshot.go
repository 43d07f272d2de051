package board

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"aw/emit/internal/protocol"
)

// These bound what is believed of an aw_info, as in the other readers.
const (
	maxRecords = 200
	maxNumber  = 1e11
	maxKey     = 40
)

// shortMessage is how many characters of a message are left when a snapshot is too large.
const shortMessage = 200

// Snapshot is a value of aw_info. One that tmux sends describes a whole session: its highest record, and all of them.
type Snapshot struct {
	protocol.Info
	Socket string   `json:"socket,omitempty"`
	Client string   `json:"client,omitempty"`
	Panes  []Record `json:"panes,omitempty"`
	// Others are the records of the sessions that no client shows.
	Others []Record `json:"others,omitempty"`
	// Keys begins the text of each of tmux's private keys. It is empty if the client cannot use them.
	Keys string `json:"keys,omitempty"`
	// KeysForTmux stands for Keys if the client runs in another tmux, far from here. Only that tmux can type into the right pane.
	KeysForTmux string `json:"keys_for_tmux,omitempty"`
	// Greet asks the terminal's glue to say that it is there.
	Greet bool `json:"greet,omitempty"`
	// Reminds says that tmux sends the reminders for these records.
	Reminds bool `json:"reminds,omitempty"`
}

// parseSnapshot returns nil for a value that announces nothing. A field of the wrong type is left out, and the others count.
func parseSnapshot(value string) *Snapshot {
	var s Snapshot
	_ = json.Unmarshal([]byte(value), &s)
	s.Keys = cmp.Or(s.Keys, s.KeysForTmux)
	others := s.cleanRecords(s.Others, true)
	if !clean(&s.Info) && len(others) == 0 {
		return nil
	}
	return &Snapshot{Info: s.Info, Socket: protocol.Line(s.Socket, protocol.MaxPath), Panes: s.cleanRecords(s.Panes, false), Others: others}
}

// cleanRecords keeps the records that name a state. Each gets the whole text of its key.
func (s *Snapshot) cleanRecords(records []Record, elsewhere bool) (kept []Record) {
	for _, r := range records[:min(len(records), maxRecords)] {
		if !clean(&r.Info) {
			continue
		}
		r.ID, r.Frame = protocol.Line(r.ID, protocol.MaxLabel), protocol.Line(r.Frame, maxFrame)
		r.Host = cmp.Or(r.Host, protocol.Line(s.Host, protocol.MaxLabel))
		if elsewhere {
			r.Visible, r.Session = false, cmp.Or(protocol.Line(r.Session, protocol.MaxLabel), "?")
		} else {
			r.Session = ""
		}
		if isKey(s.Keys) && isKey(r.Key) {
			r.Key = s.Keys + r.Key
		} else {
			r.Key = ""
		}
		kept = append(kept, r)
	}
	return kept
}

// isKey allows only characters that no program would take for an answer.
func isKey(text string) bool {
	return text != "" && len(text) <= maxKey && strings.Trim(text, ":;<=>") == ""
}

// clean makes an untrusted record safe to keep, and says whether it names a state.
func clean(info *protocol.Info) bool {
	state, err := protocol.ParseState(string(info.State))
	*info = info.Clean()
	info.State, info.Background = state, max(info.Background, 0)
	for _, number := range []*int64{&info.Since, &info.Until, &info.Worked} {
		if *number < 0 || *number >= maxNumber {
			*number = 0
		}
	}
	return err == nil
}

// records lists what an aw_info announces.
func (s *Snapshot) records(now time.Time) []Record {
	records := s.Panes
	if len(records) == 0 {
		records = []Record{{Info: s.Info, Visible: true}}
	}
	for i := range records {
		if time.Unix(records[i].Until, 0).Sub(now) > longestLimit {
			records[i].Until = 0
		}
	}
	return records
}

// Cleared returns the variables that announce nothing. Clearing aw_info first also ends a record that has Ended.
func Cleared() []protocol.Var { return []protocol.Var{{Name: "aw_info"}, {Name: "aw_state"}} }

// IsEmpty says that the snapshot has no record.
func (s Snapshot) IsEmpty() bool { return len(s.Panes)+len(s.Others) == 0 }

// Announcement returns the variables that announce the snapshot's records, which are on its Host.
func (s Snapshot) Announcement(now time.Time) []protocol.Var {
	if s.IsEmpty() {
		return Cleared()
	}
	var top Record
	host := protocol.Line(s.Host, protocol.MaxLabel)
	if len(s.Panes) > 0 {
		top = slices.MaxFunc(s.Panes, func(a, b Record) int { return rank(a, now) - rank(b, now) })
	}
	s.Info = top.Info
	s.State, s.Host, s.Ended = top.Read(now).State, host, false
	detail := marshal(s)
	if len(detail) > protocol.MaxValue {
		detail = marshal(s.shrunk(len(detail)-protocol.MaxValue, top, now))
	}
	return []protocol.Var{{Name: "aw_info", Value: detail}, {Name: "aw_state", Value: string(s.State)}}
}

// shrunk saves some bytes, beginning with the records that need the user least. It first shortens their
// messages, then drops their titles, and then leaves them out. The top record stays whole.
func (s Snapshot) shrunk(excess int, top Record, now time.Time) Snapshot {
	s.Panes, s.Others = slices.Clone(s.Panes), slices.Clone(s.Others)
	var spare []*Record
	for _, list := range [][]Record{s.Others, s.Panes} {
		for i := range list {
			if list[i] != top {
				spare = append(spare, &list[i])
			}
		}
	}
	slices.SortStableFunc(spare, func(a, b *Record) int { return b.Read(now).Compare(a.Read(now)) })
	for _, r := range spare {
		if excess > 0 {
			excess -= len(marshal(r.Message))
			r.Message = protocol.Line(r.Message, shortMessage)
			excess += len(marshal(r.Message))
		}
	}
	for _, r := range spare {
		if excess > 0 && r.Title != "" {
			excess -= len(marshal(r.Title))
			r.Title = ""
		}
	}
	for _, r := range spare {
		if excess > 0 {
			excess -= len(marshal(r))
			*r = Record{}
		}
	}
	isLeftOut := func(r Record) bool { return r.State == "" }
	s.Panes, s.Others = slices.DeleteFunc(s.Panes, isLeftOut), slices.DeleteFunc(s.Others, isLeftOut)
	return s
}

func marshal(value any) string {
	text, _ := json.Marshal(value) // Strings, numbers and booleans cannot fail.
	return string(text)
}
