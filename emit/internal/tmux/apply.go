package tmux

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// These names in a letter stand for what tmux's hooks tell. No variable can have one.
const (
	// The letter's pane has had the episode in the value seen, or marked unread.
	seenName, unreadName = "@seen", "@unread"
	// The timer for the time in the value has rung.
	dueName = "@due"
	// The client whose tty is the value has glue in its terminal.
	helloName = "@hello"
)

// news is what the letters for one pane brought that its record does not keep.
type news struct {
	// vars go to the pane's clients as they are.
	vars []protocol.Var
	// repeat sends the snapshot even if it has not changed, to a terminal that may have lost it.
	repeat bool
	// overwritten says that passthrough from the pane may have taken the snapshot's place in the terminal.
	overwritten bool
	// writer leads into the pane. It is nil unless the update runs in a producer that is directly on it.
	writer io.Writer
}

func (u *update) applyMail(mail []batch) {
	for _, p := range u.view.distinctPanes() {
		p.dropLeftovers(u.now)
		u.applyForwarded(p)
		if p.note != "" {
			u.apply(noteLetter(p.id, p.note))
			u.setOption("-p", p.id, "@aw_note", "")
		}
	}
	for _, batch := range mail {
		for _, l := range batch.letters {
			u.apply(l)
		}
	}
	u.installHooks()
}

// apply takes in a letter. One for a pane that has closed, or has been given a new program, is dropped.
func (u *update) apply(l letter) {
	p := u.view.find(func(p *pane) bool { return p.id == l.address || strconv.Itoa(p.pid) == l.address })
	for _, v := range l.vars {
		switch {
		case v.Name == dueName && v.Value == strconv.FormatInt(u.view.memory.Due, 10):
			// If the timer has rung early, this update orders another.
			u.view.memory.Due = 0
		case v.Name == helloName:
			u.view.greet(v.Value)
		case p == nil:
		case v.Name == seenName || v.Name == unreadName:
			p.record.Mark(v.Value, v.Name == seenName, u.now)
		case v.Check() == nil:
			u.set(p, v, l.owner)
		}
	}
}

func (u *update) newsOf(p *pane) *news {
	if u.news[p.id] == nil {
		u.news[p.id] = &news{}
		u.allowPassthrough(p)
	}
	return u.news[p.id]
}

func (u *update) set(p *pane, v protocol.Var, owner int) {
	n, r := u.newsOf(p), p.record
	if !board.Keeps(v.Name) {
		n.vars = append(n.vars, v)
	}
	r.Set(v, u.now)
	switch {
	case v.Name == "aw_state":
		r.Owner, r.Forwarded = owner, false
		// Repeating a snapshot of a tmux in the pane could go round for ever, if two are inside each other.
		n.repeat = n.repeat || v.Value != "" && r.Inner == ""
	case v.Name == "aw_notice_test" && v.Value != "":
		u.testNotices(p)
	case v.Name == "attention" && r.Attention != nil:
		folder, _ := u.Run("display-message", "-p", "-t", p.id, "#{pane_current_path}")
		r.Attention.Cwd = protocol.Line(folder, protocol.MaxPath)
	}
}

// allowPassthrough lets a producer at the far end of an ssh in the pane reach the terminal.
func (u *update) allowPassthrough(p *pane) {
	widest := u.view.widestPassthrough()
	if p.passthrough != widest && slices.Contains([]string{"0", "off", "on"}, p.passthrough) {
		// With -o, a value that the user gave this very pane stays.
		u.commands.add("set-option", "-pqo", "-t", p.id, "allow-passthrough", widest)
	}
}

// widestPassthrough is the value of allow-passthrough that lets most through. "all" came with tmux 3.4.
func (v *view) widestPassthrough() string {
	if v.isOldest() {
		return "on"
	}
	return "all"
}

// noteLetter reads "EPISODE seen" or "EPISODE unread", as the glue of aw's first release writes into @aw_note.
func noteLetter(paneID, note string) letter {
	l := letter{address: paneID}
	if episode, ok := strings.CutSuffix(note, " seen"); ok {
		l.vars = []protocol.Var{{Name: seenName, Value: episode}}
	} else if episode, ok := strings.CutSuffix(note, " unread"); ok {
		l.vars = []protocol.Var{{Name: unreadName, Value: episode}}
	}
	return l
}
