package board

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

// These bound what is believed of an aw_info, as in the other readers.
const (
	maxRecords = 200
	maxNumber  = 1e11
)

// Snapshot is a value of aw_info. One that tmux sends describes a whole session: its highest record, and all of them.
type Snapshot struct {
	protocol.Info
	Socket string   `json:"socket,omitempty"`
	Client string   `json:"client,omitempty"`
	Panes  []Record `json:"panes,omitempty"`
}

// parseSnapshot returns nil for a value that names no state. A field of the wrong type is left out, and the others count.
func parseSnapshot(value string) *Snapshot {
	var s Snapshot
	_ = json.Unmarshal([]byte(value), &s)
	if !clean(&s.Info) {
		return nil
	}
	var panes []Record
	for _, r := range s.Panes[:min(len(s.Panes), maxRecords)] {
		if clean(&r.Info) {
			r.ID, r.Frame = protocol.Line(r.ID, protocol.MaxLabel), protocol.Line(r.Frame, maxFrame)
			r.Host = cmp.Or(r.Host, s.Host)
			panes = append(panes, r)
		}
	}
	return &Snapshot{Info: s.Info, Panes: panes}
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

// Announcement returns the variables that announce the snapshot's Panes, which are on its Host.
// To fit in a variable, it leaves out the records that need the user least, but never the highest.
func (s Snapshot) Announcement(now time.Time) []protocol.Var {
	if len(s.Panes) == 0 {
		return Cleared()
	}
	top, host := slices.MaxFunc(s.Panes, func(a, b Record) int { return rank(a, now) - rank(b, now) }), s.Host
	s.Info = top.Info
	s.State, s.Host, s.Ended = top.Read(now).State, protocol.Line(host, protocol.MaxLabel), false
	s.Panes = slices.Clone(s.Panes)

	detail := marshal(s)
	if size := len(detail); size > protocol.MaxValue {
		spare := slices.DeleteFunc(slices.Clone(s.Panes), func(r Record) bool { return r == top })
		slices.SortStableFunc(spare, func(a, b Record) int { return b.Read(now).Compare(a.Read(now)) })
		for ; size > protocol.MaxValue && len(spare) > 0; spare = spare[1:] {
			size -= len(marshal(spare[0])) + len(",")
			i := slices.Index(s.Panes, spare[0])
			s.Panes = slices.Delete(s.Panes, i, i+1)
		}
		detail = marshal(s)
	}
	return []protocol.Var{{Name: "aw_info", Value: detail}, {Name: "aw_state", Value: string(s.State)}}
}

func marshal(value any) string {
	text, _ := json.Marshal(value) // Strings, numbers and booleans cannot fail.
	return string(text)
}
