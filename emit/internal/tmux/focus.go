package tmux

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"aw/emit/internal/protocol"
)

// switchCommand takes a client to a pane. A window can be in several sessions, and the client stays in its own if it can.
func (v *view) switchCommand(c client, paneID string) []string {
	target := paneID
	if v.paneIn(c.session, paneID) != nil {
		target = c.session + ":." + paneID
	}
	return []string{"switch-client", "-c", c.tty, "-t", target}
}

// Sessions returns the name of a session for each pane that shows something, by the pane's id.
func (s *Server) Sessions() (map[string]string, error) {
	out, err := s.Run("list-panes", "-a", "-f", "#{@aw_state}", "-F", "#{pane_id} #{session_name}")
	sessions := map[string]string{}
	for line := range strings.Lines(out) {
		if id, name, ok := strings.Cut(line, " "); ok && sessions[id] == "" {
			sessions[id] = protocol.Line(name, protocol.MaxPath)
		}
	}
	return sessions, err
}

// Arrival describes the client that has been taken to a pane.
type Arrival struct {
	// PID is the client's process id.
	PID int
	// Focused says that its terminal has the focus, or has never said that it has not.
	Focused bool
	// Own says that this process runs in the client's session.
	Own bool
	// Shared says that another client shows the pane too, and so gets what the pane sends.
	Shared bool
}

// Focus takes a client to a pane: the user's own, or else one whose session has the pane, or else the last used.
func (s *Server) Focus(paneID string) (Arrival, error) {
	v, err := s.read()
	if err != nil {
		return Arrival{}, err
	}
	clients := v.movableClients()
	if len(clients) == 0 {
		name, err := s.Run("select-window", "-t", paneID, ";", "select-pane", "-t", paneID, ";", "display-message", "-p", "-t", paneID, "#S")
		if err != nil {
			return Arrival{}, err
		}
		return Arrival{}, fmt.Errorf("it is in the detached tmux session %q; attach to see it", protocol.Line(name, protocol.MaxPath))
	}
	own := s.ownSession(v)
	c := v.bestClient(clients, paneID, own)
	_, err = s.Run(v.switchCommand(c, paneID)...)
	shared := slices.ContainsFunc(clients, func(other client) bool { return other.pid != c.pid && v.paneIn(other.session, paneID) != nil })
	return Arrival{PID: c.pid, Focused: c.has("focused"), Own: c.session == own, Shared: shared}, err
}

// movableClients lists the clients that can be taken to a pane, the one that was used last first.
func (v *view) movableClients() []client {
	clients := slices.DeleteFunc(slices.Clone(v.clients), func(c client) bool { return c.tty == "" || c.has("suspended") })
	slices.SortStableFunc(clients, func(a, b client) int { return b.activity - a.activity })
	return clients
}

// bestClient picks one of the session own, or else one whose session has the pane, or else the first.
func (v *view) bestClient(clients []client, paneID, own string) client {
	i := slices.IndexFunc(clients, func(c client) bool { return c.session == own })
	if i < 0 {
		i = slices.IndexFunc(clients, func(c client) bool { return v.paneIn(c.session, paneID) != nil })
	}
	return clients[max(i, 0)]
}

// ownSession is the session that this process runs in, if that is on this server.
func (s *Server) ownSession(v *view) string {
	variable := os.Getenv("TMUX")
	if own := ServerOf(variable); own == nil || own.socket != s.socket || own.pid != v.pid {
		return ""
	}
	// A popup has no pane. A pane may have moved since its $TMUX was set.
	if id := os.Getenv("TMUX_PANE"); id != "" {
		session, _ := s.Run("display-message", "-p", "-t", id, "#{session_id}")
		return strings.TrimSpace(session)
	}
	return "$" + variable[strings.LastIndexByte(variable, ',')+1:]
}
