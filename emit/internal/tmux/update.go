package tmux

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"aw/emit/internal/board"
)

// update is one pass over a server: it reads the server, changes records, stores them, and tells each client what is new.
type update struct {
	*Server
	ledger   *ledger
	view     *view
	now      time.Time
	commands script
	// source is the pane whose variables caused the update. It is zero if no producer did.
	source source
}

// update runs one update, in which change edits the records. ifUnreadable, which may be nil, is told if the server cannot be read.
func (s *Server) update(change func(*update) error, ifUnreadable func(*update, error)) error {
	err := s.tryUpdate(change, ifUnreadable)
	if errors.Is(err, errLockLost) {
		err = s.tryUpdate(change, ifUnreadable)
	}
	return err
}

func (s *Server) tryUpdate(change func(*update) error, ifUnreadable func(*update, error)) (err error) {
	u := &update{Server: s, ledger: openLedger(s.socket)}
	defer u.ledger.close()
	if u.view, err = s.read(); err != nil {
		if ifUnreadable != nil {
			ifUnreadable(u, err)
		}
		return err
	}
	u.now = time.Now()
	u.ledger.belongsTo(u.view.pid)
	for _, p := range u.view.distinctPanes() {
		p.dropLeftovers()
		if p.note != "" {
			p.record.applyNote(p.note, u.now)
			u.setOption("-p", p.id, "@aw_note", "")
		}
	}
	if err := change(u); err != nil {
		return err
	}
	return u.publish()
}

// publish stores what has changed, and delivers it. The server is not read again:
// a change that it has made meanwhile runs a hook, whose update comes after this one.
func (u *update) publish() error {
	u.followLooks()
	for _, p := range u.view.distinctPanes() {
		u.store(p)
	}
	u.draw()
	if u.ledger.isLost() {
		return errLockLost
	}
	if u.commands.Len() > 0 {
		if err := u.runCommands(); err != nil {
			return err
		}
	}
	u.deliver()
	return nil
}

// runCommands also learns whether the source's pane allows passthrough now.
func (u *update) runCommands() error {
	p := u.view.pane(u.source.pane)
	if p == nil || p.passthrough == "all" {
		_, err := u.runScript(&u.commands)
		return err
	}
	out, err := u.runScript(&u.commands, "show-options", "-pqv", "-t", p.id, "allow-passthrough")
	p.passthrough = strings.TrimSpace(out)
	return err
}

// setOption sets an option of a pane (-p) or of its window (-w). It is quiet, because a pane can close at any moment.
func (u *update) setOption(scope, pane, name, value string) {
	if value == "" {
		u.commands.add("set-option", scope, "-qu", "-t", pane, name)
	} else {
		u.commands.add("set-option", scope, "-q", "-t", pane, name, value)
	}
}

// store writes a pane's record, and the options that describe its highest entry to formats.
func (u *update) store(p *pane) {
	top := board.Highest(p.record.Shown(), u.now)
	look, stored := top.Read(u.now).Look, p.record.encoded()
	if stored == p.stored && look == p.state {
		return
	}
	var until, initials string
	if top.Until != 0 {
		until = strconv.FormatInt(top.Until, 10)
	}
	if top.Agent != "" {
		initials = top.Label(nil)
	}
	u.setOption("-p", p.id, "@aw_record", stored)
	u.setOption("-p", p.id, "@aw_until", until)
	// A status line would read a single # as the start of a style.
	for option, text := range map[string]string{"@aw_agent": top.Agent, "@aw_name": cmp.Or(top.Name, top.Agent), "@aw_initials": initials} {
		u.setOption("-p", p.id, option, strings.ReplaceAll(text, "#", "##"))
	}
	// A wrapper of aw's first release sets @aw_state and draws nothing. The glue tells that by this option lagging behind.
	u.setOption("-p", p.id, "@aw_drawn", look)
	u.setOption("-p", p.id, "@aw_state", look)
}
