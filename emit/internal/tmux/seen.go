package tmux

import (
	"errors"
	"slices"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/notify"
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
			if !u.view.isInSight(p, func(c client) bool { return c.isWatched() || c.mayBeWatched() && c.session == movedIn }) {
				continue
			}
			records, left := p.record.Look(u.now, delay, u.view.seesWholeWindow())
			wait = max(wait, left)
			for _, r := range records {
				seen = append(seen, u.asMarked(r))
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
		case !u.view.isInSight(p, client.mayBeWatched):
			p.record.LookAway()
		case p.record.AwaitsLook(u.now, u.view.seesWholeWindow()) && u.view.isInSight(p, client.isWatched):
			start = true
		}
	}
	if start && u.view.seenDelay != "" {
		u.commands.add("run-shell", "-b", hookCall("look"))
	}
}

// seenHere marks seen what is lit in front of a client, on the word of its terminal's glue.
func (s *Server) seenHere(tty string) (seen []protocol.Info, err error) {
	err = s.change(func(u *update) {
		seen = nil
		for _, p := range u.view.panes {
			if c, _ := u.view.client(tty); p.session == c.session && u.view.counts(&p) {
				records, _ := p.record.Look(u.now, 0, u.view.seesWholeWindow())
				for _, r := range records {
					seen = append(seen, u.asMarked(r))
				}
			}
		}
	})
	return seen, err
}

// unreadHere lights the pane that a client's keys go to, until the user has left it and come back.
func (s *Server) unreadHere(tty string) error {
	var lit protocol.Info
	err := s.change(func(u *update) {
		c, _ := u.view.client(tty)
		if p := u.view.pane(u.view.currentPane(c)); p != nil {
			lit = u.asMarked(p.record.MarkUnread(u.now))
		}
	})
	if err == nil && lit.Episode != "" {
		notify.Log(lit, "unread", "")
	}
	return err
}

// relight marks an episode unread, as a list of agents does. It fails if that lights nothing.
func (s *Server) relight(paneID, episode string) error {
	var lit protocol.Info
	err := s.update(func(u *update) error {
		if p := u.view.pane(paneID); p != nil {
			p.record.Mark(episode, false, u.now)
			for _, e := range p.record.Known() {
				if e.Unread && e.Unmarked(u.now).Episode == episode {
					lit = u.asMarked(e.Record)
					return nil
				}
			}
		}
		return errors.New("only what is idle, done or failed can be marked unread")
	})
	if err == nil {
		notify.Log(lit, "unread", "")
	}
	return err
}

// asMarked gives a record the state and the episode under which its mark is filed.
func (u *update) asMarked(r board.Record) protocol.Info {
	reading := r.Unmarked(u.now)
	r.State, r.Episode = reading.State, reading.Episode
	return r.Info
}

// seesWholeWindow says that all panes on the screen count as looked at. They do with the glue of aw's first release.
func (v *view) seesWholeWindow() bool {
	if v.options == nil {
		return v.seenDelay != ""
	}
	return v.options.SeenScope != "pane"
}

// counts says that a user of the pane's session is looking at it, if they are looking at all.
func (v *view) counts(p *pane) bool { return p.current || p.visible && v.seesWholeWindow() }

// isInSight says that the pane is in front of one of the clients that are watched.
func (v *view) isInSight(p *pane, watched func(client) bool) bool {
	return slices.ContainsFunc(v.clients, func(c client) bool {
		shown := v.paneIn(c.session, p.id)
		return shown != nil && v.counts(shown) && watched(c)
	})
}

// mayBeWatched says that tmux takes the client for focused, as it does until its terminal reports otherwise.
func (c client) mayBeWatched() bool { return c.has("focused") && !c.has("suspended") }

// isWatched leaves out a client that may be in a tab that nobody looks at. Its terminal's glue knows better.
func (c client) isWatched() bool {
	return c.mayBeWatched() && (c.reportsFocus || !c.nested() && !c.mayHaveGlue())
}
