package tmux

import (
	"slices"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// carrierLead is for how many seconds a client with glue keeps the other sessions' records, though one without has been used since.
const carrierLead = 600

// entries lists what a pane shows, and what a tmux in it has elsewhere, as a client of its session gets them.
func (p *pane) entries() []board.Entry {
	entries := p.record.Known()
	for i := range entries {
		e := &entries[i]
		e.ID, e.Visible = p.id, e.Visible && p.visible
		e.Beside = e.Visible && (e.Beside || !p.current)
	}
	return entries
}

// hasViewer says that some client is attached to a session that has the pane.
func (v *view) hasViewer(id string) bool {
	return slices.ContainsFunc(v.clientsOf(id), func(c client) bool { return !c.has("suspended") })
}

// entriesOf is like the pane's entries. If no client has the pane, they are out of sight and name their session.
func (v *view) entriesOf(p *pane) []board.Entry {
	entries := p.entries()
	if len(entries) == 0 || v.hasViewer(p.id) {
		return entries
	}
	for i := range entries {
		entries[i].Visible, entries[i].Beside = false, false
		entries[i].Session = protocol.Line(v.session(p.session).name, protocol.MaxLabel)
	}
	return entries
}

// carrier is the one client that gets the records of the sessions that no client shows. It is the one that was used last,
// since the user is most likely there, but one whose terminal has glue can do more with them. It is zero if there is none.
func (v *view) carrier() (best client) {
	score := func(c client) int {
		if v.isGreeted(c) || c.mayHaveGlue() {
			return c.activity + carrierLead
		}
		return c.activity
	}
	for _, c := range v.clients {
		if c.draws() && (best.pid == 0 || score(c) > score(best)) {
			best = c
		}
	}
	return best
}

// audience lists the clients whose snapshots have a pane's records.
func (v *view) audience(id string) []client {
	clients := v.clientsOf(id)
	if !v.hasViewer(id) {
		clients = []client{v.carrier()}
	}
	return slices.DeleteFunc(clients, func(c client) bool { return !c.draws() })
}

// mayHaveGlue says that the client's terminal is one for which aw writes glue.
func (c client) mayHaveGlue() bool {
	name := c.product + " " + c.term
	return strings.Contains(name, "kitty") || strings.Contains(name, "wezterm")
}

// snapshot lists what the panes of a client's session show, in the order of its windows, and for the carrier what the others do.
// outer is the socket of the tmux that the client runs in, whose own records must not come back to it.
func (u *update) snapshot(c client, outer string) board.Snapshot {
	s := board.Snapshot{Info: protocol.Info{Host: u.view.host}, Socket: u.socket, Client: c.tty}
	isFromAfar, hasKeys := c.nested() && outer == "", c.takesPrivateKeys() && u.view.hasPrivateKeys
	switch {
	case hasKeys && isFromAfar:
		s.KeysForTmux = u.view.keyPrefix()
	case hasKeys:
		s.Keys, s.Greet = u.view.keyPrefix(), !c.nested() && !u.view.isGreeted(c)
	}
	s.Reminds = u.isJob() && u.options().RemindAfter > 0 && len(u.options().Command) > 0
	isCarrier := c.pid == u.view.carrier().pid
	for i := range u.view.panes {
		p := &u.view.panes[i]
		// A record is forwarded only once, so that none goes round between two servers that show each other.
		if p.record.IsEmpty() || outer != "" && p.record.Inner == outer || isFromAfar && p.record.Forwarded {
			continue
		}
		if p.session != c.session && (!isCarrier || p != u.view.pane(p.id) || u.view.hasViewer(p.id)) {
			continue
		}
		for _, e := range u.view.entriesOf(p) {
			r := e.Record
			r.Notified = r.Notified || u.view.memory.Notices.WasAnnounced(r, c.pid, u.now)
			if r.Key = ""; hasKeys {
				r.Key = u.view.memory.keyTo(placeOf(e.Record))
			}
			if r.Session == "" {
				s.Panes = append(s.Panes, r)
			} else if r.State != protocol.Running {
				s.Others = append(s.Others, r)
			}
		}
	}
	return s
}
