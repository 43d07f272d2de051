package emit

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// record is what a terminal would remember of a pane's variables. It lives in the pane option @aw_record.
type record struct {
	// Shell is the pane's first process, which changes when the pane is respawned.
	Shell int `json:"shell,omitempty"`
	// Owner is the process whose death ends Agents, or 0.
	Owner int `json:"owner,omitempty"`
	// Detail is an aw_info that waits for its aw_state.
	Detail *snapshot `json:"detail,omitempty"`
	// Agents is what aw_state announced: one entry, or several from a nested tmux.
	Agents    []entry `json:"agents,omitempty"`
	Running   *entry  `json:"running,omitempty"`
	Attention *entry  `json:"attention,omitempty"`
}

func decodeRecord(stored string) record {
	var r record
	text, err := base64.StdEncoding.DecodeString(stored)
	if err != nil || json.Unmarshal(text, &r) != nil {
		return record{}
	}
	return r
}

// encode gives base64, which every tmux prints back as it is, or "" for a record that holds nothing.
func (r record) encode() string {
	if r.Detail == nil && len(r.all()) == 0 {
		return ""
	}
	text, _ := json.Marshal(r)
	return base64.StdEncoding.EncodeToString(text)
}

// joinsRecord says whether a variable is kept in the record. Any other passes through.
func joinsRecord(v Var) bool {
	return slices.Contains([]string{"aw_state", "aw_info", "running", "attention"}, v.Name)
}

func (r *record) apply(v Var, owner int) {
	value := strings.TrimSpace(v.Value)
	switch v.Name {
	case "aw_info":
		r.setDetail(value)
	case "aw_state":
		r.setState(value, owner)
	case "running":
		r.Running = nil
		if value != "" && value != "0" {
			r.Running = newEntry(Info{State: Running, Name: value})
		}
	case "attention":
		r.Attention = nil
		if value == "1" {
			r.Attention = newEntry(Info{State: Done})
		}
	}
}

func newEntry(info Info) *entry {
	info = info.Clean()
	if info.Episode == "" {
		info.Episode = rand.Text()[:16]
	}
	if info.Since == 0 {
		info.Since = time.Now().Unix()
	}
	return &entry{Info: info, Visible: true}
}

func (r *record) setDetail(value string) {
	r.Detail = nil
	if value == "" {
		r.Agents = slices.DeleteFunc(r.Agents, func(e entry) bool { return e.Ended })
		return
	}
	var detail snapshot
	// A field of the wrong type is left out, and the others count.
	_ = json.Unmarshal([]byte(value), &detail)
	if state, err := ParseState(string(detail.State)); err == nil {
		detail.State = state
		r.Detail = &detail
	}
}

func (r *record) setState(word string, owner int) {
	detail := r.Detail
	r.Detail = nil
	state, err := ParseState(word)
	if err != nil {
		r.dropLiveAgents()
		return
	}
	if detail == nil || detail.State != state {
		detail = &snapshot{Info: Info{State: state}}
	}
	announced := detail.Panes
	if len(announced) == 0 {
		announced = []entry{{Info: detail.Info, Visible: true}}
	}
	before := r.Agents
	r.Agents, r.Owner = nil, owner
	for _, a := range announced {
		if a.State.Spec().Rank == 0 {
			continue
		}
		e := newEntry(a.Info)
		e.Visible = a.Visible
		e.Seen = a.Seen || slices.ContainsFunc(before, func(old entry) bool { return old.Seen && old.Episode == e.Episode })
		r.Agents = append(r.Agents, *e)
	}
}

func (r *record) dropLiveAgents() {
	r.Owner = 0
	r.Agents = slices.DeleteFunc(r.Agents, func(e entry) bool { return !e.Ended })
}

// tidy drops what producers that were killed could not clear.
func (r *record) tidy(p *tmuxPane) {
	if r.Shell != p.pid {
		*r = record{Shell: p.pid}
	}
	if p.dead {
		r.Running = nil
	}
	if p.dead || r.Owner > 0 && ended(r.Owner) {
		r.dropLiveAgents()
	}
}

func (r *record) all() []*entry {
	var all []*entry
	for i := range r.Agents {
		all = append(all, &r.Agents[i])
	}
	return slices.DeleteFunc(append(all, r.Attention, r.Running), func(e *entry) bool { return e == nil })
}

func (r *record) markSeen(episode string, seen bool) {
	for _, e := range r.all() {
		if noted := e.noted(); (e.Episode == episode || noted.Episode == episode) && noted.State.Spec().UntilSeen {
			e.Seen = seen
		}
	}
}

// applyNote takes the option @aw_note, in which the outer terminal's glue says "EPISODE seen" or "EPISODE unread".
func (r *record) applyNote(note string) {
	if episode, ok := strings.CutSuffix(note, " seen"); ok {
		r.markSeen(episode, true)
	} else if episode, ok := strings.CutSuffix(note, " unread"); ok {
		r.markSeen(episode, false)
	}
}

// entries lists what the pane shows. An agent hides the command that runs it, and a seen entry whose producer has left is gone.
func (r *record) entries() []entry {
	hasAgent := slices.ContainsFunc(r.Agents, func(e entry) bool { return !e.Ended })
	var entries []entry
	for _, e := range r.all() {
		gone := e.Seen && (e.Ended || e == r.Attention)
		if !gone && (e != r.Running || !hasAgent) {
			entries = append(entries, *e)
		}
	}
	return entries
}
