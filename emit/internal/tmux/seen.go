package tmux

import (
	"slices"
	"strings"
	"time"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// look marks seen what is in front of a user now, and still is after the delay.
// movedIn is a session in which the user has just moved, or empty.
func (s *Server) look(movedIn string) ([]protocol.Info, error) {
	seen, wait, err := s.lookOnce(movedIn)
	if err != nil || wait == 0 {
		return seen, err
	}
	// A long delay must not outlive the server.
	for ; wait > 0 && !tty.Exited(s.pid); wait -= time.Second {
		time.Sleep(min(wait, time.Second))
	}
	later, _, err := s.lookOnce(movedIn)
	return append(seen, later...), err
}

func (s *Server) lookOnce(movedIn string) (seen []protocol.Info, wait time.Duration, err error) {
	err = s.change(func(u *update) {
		seen, wait = nil, 0
		delay := time.Duration(number(u.view.seenDelay)) * time.Millisecond
		for _, p := range u.view.distinctPanes() {
			if !u.view.isOnScreen(p, func(c client) bool { return c.isWatched() || c.mayBeWatched() && c.session == movedIn }) {
				continue
			}
			records, left := p.record.Look(u.now, delay)
			wait = max(wait, left)
			for _, r := range records {
				reading := r.Unmarked(u.now)
				r.State, r.Episode = reading.State, reading.Episode
				seen = append(seen, r.Info)
			}
		}
	})
	return seen, wait, err
}

// followLooks ends the look at each pane that has left the screen, and starts one if something has lit up on it.
func (u *update) followLooks() {
	start := false
	for _, p := range u.view.distinctPanes() {
		switch {
		case p.record.IsEmpty():
		case !u.view.isOnScreen(p, client.mayBeWatched):
			p.record.LookAway()
		case p.record.AwaitsLook(u.now) && u.view.isOnScreen(p, client.isWatched):
			start = true
		}
	}
	if start && u.view.seenDelay != "" {
		u.commands.add("run-shell", "-b", hookCall("look"))
	}
}

// isOnScreen says that one of the clients that count shows the pane.
func (v *view) isOnScreen(p *pane, counts func(client) bool) bool {
	return slices.ContainsFunc(v.clients, func(c client) bool {
		shown := v.paneIn(c.session, p.id)
		return shown != nil && shown.visible && counts(c)
	})
}

// mayBeWatched says that tmux takes the client for focused, as it does until its terminal reports otherwise.
func (c client) mayBeWatched() bool { return c.has("focused") && !c.has("suspended") }

// isWatched leaves out a client that may be in a tab that nobody looks at. Its terminal's glue knows better.
func (c client) isWatched() bool {
	name := c.product + " " + c.term
	hasTabs := c.nested() || strings.Contains(name, "kitty") || strings.Contains(name, "wezterm")
	return c.mayBeWatched() && (c.reportsFocus || !hasTabs)
}
