package emit

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// snapshot is the aw_info that a tmux client is sent: its session's highest entry, and all of them.
type snapshot struct {
	Info
	Socket string  `json:"socket,omitempty"`
	Client string  `json:"client,omitempty"`
	Panes  []entry `json:"panes,omitempty"`
}

// entry is one announcement in one tmux pane.
type entry struct {
	Info
	ID      string `json:"id,omitempty"`
	Visible bool   `json:"visible"`
	Seen    bool   `json:"seen,omitempty"`
}

// lapsed says that a limit has reset, which shows as Done. A wrapper announces that as Idle, with the limit's Until.
func (e entry) lapsed() bool {
	return (e.State == Limited || e.State == Idle) && e.Until != 0 && e.Until <= time.Now().Unix()
}

// noted is the record as the notes on seen name it.
func (e entry) noted() Info {
	if e.lapsed() {
		e.State, e.Episode = Done, e.Episode+":reset"
	}
	return e.Info
}

// shown is the state to draw and rank.
func (e entry) shown() State {
	state := e.noted().State
	if e.Seen && state.Spec().UntilSeen {
		return Idle
	}
	return state
}

func (e entry) unseen() bool { return e.shown().Spec().UntilSeen }

func byRank(a, b entry) int {
	return cmp.Compare(a.shown().Spec().Rank, b.shown().Spec().Rank)
}

func byNeed(a, b entry) int {
	return cmp.Or(cmp.Compare(a.shown().Spec().Need, b.shown().Spec().Need), byRank(a, b))
}

// entries lists what a session's panes show, in the order of its windows.
func (v *view) entries(session string) []entry {
	var entries []entry
	for _, p := range v.panes {
		if p.session != session {
			continue
		}
		for _, e := range p.record.entries() {
			e.ID, e.Visible = p.id, e.Visible && p.visible
			entries = append(entries, e)
		}
	}
	return entries
}

// cleared is the snapshot of nothing. Clearing aw_info first ends a record that had Ended.
func cleared() []Var { return []Var{{Name: "aw_info"}, {Name: "aw_state"}} }

// announce gives the sets of a snapshot, cut from the least needy entry until it fits in a variable.
func (s snapshot) announce(host string) []Var {
	if len(s.Panes) == 0 {
		return cleared()
	}
	top := slices.MaxFunc(s.Panes, byRank)
	s.Info = top.Info
	s.State, s.Host, s.Ended = top.shown(), Line(host, maxLabel), false
	s.Panes = slices.Clone(s.Panes)

	spare := slices.DeleteFunc(slices.Clone(s.Panes), func(e entry) bool { return e == top })
	slices.SortStableFunc(spare, byNeed)
	for size := len(marshal(s)); size > MaxValue && len(spare) > 0; spare = spare[1:] {
		size -= len(marshal(spare[0])) + len(",")
		i := slices.Index(s.Panes, spare[0])
		s.Panes = slices.Delete(s.Panes, i, i+1)
	}
	return []Var{{Name: "aw_info", Value: marshal(s)}, {Name: "aw_state", Value: string(s.State)}}
}

func marshal(value any) string {
	text, _ := json.Marshal(value) // Strings, numbers and booleans cannot fail.
	return string(text)
}
