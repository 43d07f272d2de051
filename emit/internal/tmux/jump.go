package tmux

import (
	"slices"

	"aw/emit/internal/board"
)

// move runs an update that takes the client on a tty somewhere.
func (s *Server) move(tty string, where func(*update, client)) error {
	return s.change(func(u *update) {
		if c, ok := u.view.client(tty); ok {
			where(u, c)
		}
	})
}

// jump goes to the pane that needs the user most, from there to the next, and in the end back.
func (u *update) jump(c client) {
	var records []board.Record
	for _, p := range u.view.distinctPanes() {
		for _, e := range p.entries() {
			records = append(records, e.Record)
		}
	}
	next := u.view.memory.tour(c).Next(records, u.view.currentPane(c), u.now)
	switch {
	case u.goTo(c, placeOf(next)):
	case slices.ContainsFunc(records, func(r board.Record) bool { return r.Read(u.now).State.Spec().Need > 0 }):
		u.commands.add("display-message", "-c", c.tty, "No other agent needs you")
	default:
		u.commands.add("display-message", "-c", c.tty, "No agent needs you")
	}
}

// followKey goes to the place of a private key.
func (u *update) followKey(c client, index int) {
	if m := &u.view.memory; index >= 0 && index < len(m.Places) && u.goTo(c, m.Places[index]) {
		m.tour(c).Go(u.view.currentPane(c), m.Places[index].Pane)
	}
}

// goBack returns to where the client was before the first private key took it away.
func (u *update) goBack(c client) {
	u.goTo(c, place{Pane: u.view.memory.tour(c).Back(u.view.currentPane(c))})
}

// showPlace is what a click on one of aw's own banners does. With no client, it leaves the pane in front for the next one.
func (s *Server) showPlace(to place) error {
	return s.change(func(u *update) {
		if clients := u.view.movableClients(); len(clients) > 0 {
			u.goTo(u.view.bestClient(clients, to.Pane, ""), to)
		} else if u.view.pane(to.Pane) != nil {
			u.commands.add("select-window", "-t", to.Pane)
			u.commands.add("select-pane", "-t", to.Pane)
		}
	})
}

// goTo says whether the place is still there.
func (u *update) goTo(c client, to place) bool {
	if u.view.pane(to.Pane) == nil {
		return false
	}
	u.commands.add(u.view.switchCommand(c, to.Pane)...)
	if to.Inside != "" {
		u.commands.add("send-keys", "-t", to.Pane, "-l", keySequence(to.Inside))
	}
	return true
}
