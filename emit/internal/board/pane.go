package board

import (
	"cmp"
	"crypto/rand"
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

// maxFrame is how many characters of a spinner variable are drawn.
const maxFrame = 8

// Pane is what a reader remembers of one pane's variables.
// Its JSON is stored in tmux, where wrappers of earlier releases read it too.
type Pane struct {
	// Detail is an aw_info that waits for its aw_state.
	Detail *Snapshot `json:"detail,omitempty"`
	// Announced is what aw_state said: one record, or several if the pane runs a tmux.
	Announced []Entry `json:"agents,omitempty"`
	// Others are the records of that tmux's other sessions, and Inner is its socket.
	Others    []Entry `json:"others,omitempty"`
	Inner     string  `json:"inner,omitempty"`
	Running   *Entry  `json:"running,omitempty"`
	Attention *Entry  `json:"attention,omitempty"`
	Spinner   *Entry  `json:"spinner,omitempty"`
	// Turn times an agent that does not say how long it worked. Command times the shell's command, whose name is LastCommand.
	Turn        stopwatch `json:"turn,omitzero"`
	Command     stopwatch `json:"command,omitzero"`
	LastCommand string    `json:"last_command,omitempty"`
	// Past lists the latest episodes that have been seen, so that announcing one again lights nothing.
	Past []string `json:"past,omitempty"`
}

// Entry is a record in a pane, with what the reader needs to know about it.
type Entry struct {
	Record
	// Shell says that the record stands for a shell's variable, and not for an agent.
	Shell bool `json:"shell,omitempty"`
	// LookedSince is when the user began to look at the lit record, in Unix milliseconds, or 0.
	LookedSince int64 `json:"looked,omitempty"`
	// Pinned says that the user has marked the record unread, and has not looked away since.
	Pinned bool `json:"pinned,omitempty"`
	// SeenInside is whether the tmux in the pane had seen the record when it last said so.
	SeenInside bool `json:"inside,omitempty"`
}

// IsAgent says that the entry gets a chip and stays as idle once seen. Any other entry goes once it has been seen.
func (e Entry) IsAgent() bool { return !e.Shell && !e.Ended && e.State != protocol.Running }

// Keeps says that a variable is one of those that a Pane remembers.
func Keeps(name string) bool {
	return slices.Contains([]string{"aw_state", "aw_info", "running", "attention", "spinner"}, name)
}

// Set takes in a variable. It ignores a name that it does not keep.
func (p *Pane) Set(v protocol.Var, now time.Time) {
	switch v.Name {
	case "aw_info":
		p.Detail = parseSnapshot(v.Value)
		if v.Value == "" {
			p.Announced = slices.DeleteFunc(p.Announced, func(e Entry) bool { return e.Ended })
		}
	case "aw_state":
		p.announce(v.Value, now)
	case "running":
		p.Running = nil
		if command := protocol.Line(v.Value, protocol.MaxLabel); isOn(command) {
			p.Running = shellEntry(protocol.Info{State: protocol.Running, Name: command}, now)
			p.LastCommand = command
		}
		p.timeCommand(now)
	case "attention":
		p.Attention = nil
		if protocol.Line(v.Value, maxFrame) == "1" {
			p.Attention = shellEntry(p.finishedCommand(now), now)
		}
	case "spinner":
		if frame := protocol.Line(v.Value, maxFrame); isOn(frame) {
			// A new frame is no new episode.
			p.Spinner = cmp.Or(p.Spinner, shellEntry(protocol.Info{State: protocol.Working}, now))
			p.Spinner.Frame = frame
		} else {
			p.Spinner = nil
		}
		p.timeCommand(now)
	}
}

func (p *Pane) timeCommand(now time.Time) {
	if p.Running != nil || p.Spinner != nil {
		p.Command.follow(protocol.Running, now)
	} else {
		p.Command.follow("", now)
	}
}

// finishedCommand describes the command that an attention follows. `aw var attention 1` is not such a command.
func (p *Pane) finishedCommand(now time.Time) protocol.Info {
	info := protocol.Info{State: protocol.Done, Worked: p.Command.seconds(now)}
	if info.Worked > 0 && p.LastCommand != "aw" {
		info.Name = p.LastCommand
	}
	return info
}

// ForgetTimes drops the times of work that ended too long ago to matter.
func (p *Pane) ForgetTimes(now time.Time) {
	p.Turn.forget(now)
	if p.Command.forget(now); p.Command == (stopwatch{}) {
		p.LastCommand = ""
	}
}

func isOn(value string) bool { return value != "" && value != "0" }

func shellEntry(info protocol.Info, now time.Time) *Entry {
	return &Entry{Record: Record{Info: completed(info, now), Visible: true}, Shell: true}
}

// completed gives a record the episode and the start that its producer may have left out.
func completed(info protocol.Info, now time.Time) protocol.Info {
	info.Episode, info.Since = cmp.Or(info.Episode, rand.Text()[:16]), cmp.Or(info.Since, now.Unix())
	return info
}

func (p *Pane) announce(word string, now time.Time) {
	detail, before := p.Detail, slices.Concat(p.Announced, p.Others)
	state, _ := protocol.ParseState(protocol.Line(word, protocol.MaxLabel))
	if detail == nil || detail.State != state {
		detail = &Snapshot{Info: protocol.Info{State: state}}
	}
	p.ClearAgents()
	p.Detail, p.Inner = nil, detail.Socket
	for _, record := range detail.Others {
		p.Others = append(p.Others, p.follow(before, record, true, now))
	}
	p.Turn.follow(state, now)
	if state == "" {
		return
	}
	p.Announced = nil
	for _, record := range detail.records(now) {
		if record.State == protocol.Done && len(detail.Panes) == 0 {
			record.Worked = cmp.Or(record.Worked, p.Turn.seconds(now))
		}
		p.Announced = append(p.Announced, p.follow(before, record, len(detail.Panes) > 0, now))
	}
}

// follow makes the entry of an announced record, and carries over what the user has done about its episode.
func (p *Pane) follow(before []Entry, record Record, fromTmux bool, now time.Time) Entry {
	e := Entry{Record: record, SeenInside: record.Seen}
	// In a snapshot, a shell's attention is a done with no agent.
	e.Shell = fromTmux && (record.Frame != "" || record.State == protocol.Done && record.Agent == "")
	i := slices.IndexFunc(before, func(old Entry) bool {
		if fromTmux && record.Episode == "" {
			// A snapshot repeats the panes that have not changed.
			return old.ID == record.ID && old.State == record.State && (record.Since == 0 || old.Since == record.Since)
		}
		return old.ID == record.ID && markKey(old.Record, now) == markKey(record, now)
	})
	if i < 0 {
		e.Info = completed(e.Info, now)
		e.Seen = e.Seen || slices.Contains(p.Past, markKey(e.Record, now))
		return e
	}
	old := before[i]
	e.Episode, e.Since, e.LookedSince, e.Pinned = old.Episode, cmp.Or(e.Since, old.Since), old.LookedSince, old.Pinned
	e.Worked = cmp.Or(e.Worked, old.Worked)
	// What the inner tmux has seen counts only when it changes, so that it cannot undo the user's own mark.
	if e.SeenInside == old.SeenInside {
		e.Seen, e.Unread = old.Seen, old.Unread || e.Unread && !old.Seen
	}
	return e
}

// ClearAgents ends what aw_state announced, except for a record that its producer has left behind.
func (p *Pane) ClearAgents() {
	p.Announced = slices.DeleteFunc(p.Announced, func(e Entry) bool { return !e.Ended })
	p.Others = nil
}

// IsEmpty says that the pane has nothing left to show, and awaits nothing.
func (p *Pane) IsEmpty() bool {
	return p.Detail == nil && len(p.all()) == 0 && p.Command == stopwatch{}
}

func (p *Pane) all() []*Entry {
	var all []*Entry
	for i := range p.Announced {
		all = append(all, &p.Announced[i])
	}
	for i := range p.Others {
		all = append(all, &p.Others[i])
	}
	for _, e := range []*Entry{p.Attention, p.Spinner, p.Running} {
		if e != nil {
			e.Shell = true // An earlier release did not store this.
			all = append(all, e)
		}
	}
	return all
}

// Shown lists the entries that the pane shows. An agent hides the command that runs it.
func (p *Pane) Shown() []Entry {
	return slices.DeleteFunc(p.Known(), func(e Entry) bool { return e.Session != "" })
}

// Known lists what the pane shows, and what the tmux in it has in its other sessions.
func (p *Pane) Known() []Entry {
	hasAgent := slices.ContainsFunc(p.Announced, func(e Entry) bool { return !e.Ended })
	var known []Entry
	for _, e := range p.all() {
		gone := e.Seen && !e.IsAgent()
		if !gone && (e != p.Running || !hasAgent) {
			known = append(known, *e)
		}
	}
	return known
}
