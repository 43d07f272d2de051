package tmux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// listLimit is how long one server may hold up the list of all.
const listLimit = time.Second

// Window is a window in which some pane has a record.
type Window struct {
	// Server is a value of $TMUX that names the window's server, whose socket is Socket.
	Server, Socket string
	// Session is the name of one that has the window, and Index the window's number there.
	Session, ID, Name string
	Index             int
	Panes             []Pane
}

// Pane is one of a Window's. Its place is in cells, as it is without a zoom or the dock.
type Pane struct {
	ID                       string
	Left, Top, Width, Height int
	// Records are what the pane shows, and what a tmux in it has in its other sessions.
	Records []board.Record
	// Inner is the socket of that tmux. Its records have an ID.
	Inner string
}

// Windows lists the windows of all this user's servers. The error names each server that is missing from the list.
func Windows(ctx context.Context) ([]Window, error) {
	var servers []*Server
	for _, c := range findRegister().cards() {
		servers = append(servers, c.server())
	}
	// This process's own server may have another TMUX_TMPDIR, and so another register.
	own := ServerOf(os.Getenv("TMUX"))
	if own != nil && own.findInbox() != "" && !slices.ContainsFunc(servers, func(s *Server) bool { return s.pid == own.pid }) {
		servers = append(servers, own)
	}
	slices.SortFunc(servers, func(a, b *Server) int { return strings.Compare(a.socket, b.socket) })

	ctx, cancel := context.WithTimeout(ctx, listLimit)
	defer cancel()
	lists, errs := make([][]Window, len(servers)), make([]error, len(servers))
	var all sync.WaitGroup
	for i, s := range servers {
		all.Go(func() {
			var err error
			if lists[i], err = s.windows(ctx); err != nil && !s.hasEnded() {
				errs[i] = fmt.Errorf("the tmux at %s is left out: %w", protocol.Line(s.socket, protocol.MaxPath), err)
			}
		})
	}
	all.Wait()
	return slices.Concat(lists...), errors.Join(errs...)
}

func (s *Server) windows(ctx context.Context) ([]Window, error) {
	if p, _ := tty.ReadProcess(s.pid); p.Stopped {
		return nil, fmt.Errorf("it is stopped; kill -CONT %d resumes it", s.pid)
	}
	out, err := s.call(ctx, "", append(viewQuery(), ";", "list-windows", "-a", "-F",
		"W|#{window_id}|#{session_id}|#{window_index}|#{window_layout}|#{P:#{?@aw_dock,#{pane_id},}}|#{window_name}")...)
	v, err := checkView(parseView(out), err)
	if err != nil {
		return nil, err
	} else if v.pid != s.pid {
		return nil, errOtherServer
	}
	now := time.Now()
	for _, p := range v.distinctPanes() {
		p.dropLeftovers(now)
	}
	var windows []Window
	for line := range strings.SplitSeq(out, "\n") {
		f, ok := fieldsOf(line, "W|", 6)
		if !ok || f[1] != v.homeOf(f[0]) || slices.ContainsFunc(windows, func(w Window) bool { return w.ID == f[0] }) {
			continue
		}
		w := Window{
			Server: s.variable(), Socket: s.socket, Session: protocol.Line(v.session(f[1]).name, protocol.MaxLabel),
			ID: f[0], Index: number(f[2]), Name: protocol.Line(f[5], protocol.MaxPath), Panes: v.panesIn(parseLayout(f[3]).without(f[4])),
		}
		if slices.ContainsFunc(w.Panes, func(p Pane) bool { return len(p.Records) > 0 }) {
			windows = append(windows, w)
		}
	}
	return windows, nil
}

// homeOf picks the session under which a window is listed: the first that has it and a client, or else the first that has it.
func (v *view) homeOf(window string) string {
	attached := v.find(func(p *pane) bool {
		return p.window == window && slices.ContainsFunc(v.clients, func(c client) bool { return c.session == p.session })
	})
	return cmp.Or(attached, v.find(func(p *pane) bool { return p.window == window }), &pane{}).session
}

func (v *view) panesIn(layout *cell) (panes []Pane) {
	for _, c := range layout.leaves() {
		p := v.pane(c.pane)
		if p == nil {
			continue
		}
		listed := Pane{ID: p.id, Left: c.at[across], Top: c.at[down], Width: c.size[across], Height: c.size[down], Inner: p.record.Inner}
		for _, e := range p.record.Known() {
			listed.Records = append(listed.Records, e.Record)
		}
		panes = append(panes, listed)
	}
	return panes
}

// hasEnded is true of one of this user's servers even before its parent has collected it.
func (s *Server) hasEnded() bool { return tty.Executable(s.pid) == "" }
