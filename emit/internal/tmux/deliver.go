package tmux

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// clientLimit is how long a full client tty may hold up an update. A hook then waits for it in the background.
const clientLimit = 100 * time.Millisecond

// source is the pane whose variables caused an update.
type source struct {
	pane string
	// others are the variables that no record keeps. They go to the pane's clients as they are.
	others []protocol.Var
	// repeat sends the snapshot even if it has not changed, to a terminal that may have lost it.
	repeat bool
	// passthrough writes into the pane. It is nil if the producer is not directly on it.
	passthrough io.Writer
}

// nesting describes what lies between a client's tty and the real terminal.
type nesting struct {
	// Nested says that another tmux lies between.
	Nested bool `json:"nested,omitempty"`
	// Outer is that tmux's $TMUX, if it runs on this machine and the system lets us find out.
	Outer string `json:"outer,omitempty"`
}

func (c client) nesting() nesting {
	n := nesting{Nested: c.nested()}
	if !n.Nested && !isPaneTerm(c.term) {
		return n
	}
	// People unset TMUX to nest, but the shell that they typed that in still has it.
	for p := range tty.Ancestry(c.pid) {
		if n.Outer = tty.Getenv(p.PID, "TMUX"); n.Outer != "" {
			break
		}
	}
	return n
}

func (n nesting) encode(vars []protocol.Var) []byte {
	if n.Nested {
		return protocol.EncodeBothWays(vars)
	}
	return protocol.Encode(vars)
}

// deliver brings each client up to date, and clears the tabs of those that have left.
func (u *update) deliver() {
	for path := range u.ledger.Sent {
		if !slices.ContainsFunc(u.view.clients, func(c client) bool { return c.tty == path && c.draws() }) {
			u.clearTab(path)
		}
	}
	for _, c := range u.view.clients {
		switch {
		case !c.draws():
		case u.view.paneIn(c.session, u.source.pane) != nil:
			u.deliverTo(c, u.source)
		default:
			u.deliverTo(c, source{})
		}
	}
}

// snapshot lists what the panes of a client's session show, in the order of its windows.
func (u *update) snapshot(c client) board.Snapshot {
	s := board.Snapshot{Info: protocol.Info{Host: u.view.host}, Socket: u.socket, Client: c.tty}
	for _, p := range u.view.panes {
		if p.session == c.session {
			s.Panes = append(s.Panes, p.records()...)
		}
	}
	return s
}

func (u *update) deliverTo(c client, from source) {
	snapshot := u.snapshot(c)
	announcement, empty := snapshot.Announcement(u.now), len(snapshot.Panes) == 0
	digest := fnv.New64a()
	fmt.Fprint(digest, c.pid, announcement)
	last, lit := u.ledger.Sent[c.tty]
	next := receipt{Digest: digest.Sum64(), Nesting: c.nesting()}
	var err error
	if next.Leader, err = unix.Getsid(c.pid); err != nil && lit {
		// The client may have just left. The update that clears its tab needs what was known of it.
		next.Leader, next.Nesting = last.Leader, last.Nesting
	}

	isNews := last != next || from.repeat
	if empty {
		// A tab that we never lit is left alone: its variables may come from the far end of an ssh.
		isNews = lit || u.ledger.file == nil
	}
	vars := from.others
	if isNews {
		vars = slices.Concat(announcement, vars)
	}
	if len(vars) == 0 {
		return
	}
	switch err := u.send(c, next.Nesting, vars, from); {
	case errors.Is(err, tty.ErrStalled):
		if lit || !empty {
			u.ledger.Sent[c.tty] = receipt{Nesting: next.Nesting, Leader: next.Leader}
			// run-shell expands formats before the shell reads the text.
			_, _ = u.Run("run-shell", "-b", hookCall("drained "+Quote(strings.ReplaceAll(c.tty, "#", "##"))))
		}
	case err != nil:
	case empty:
		delete(u.ledger.Sent, c.tty)
	default:
		u.ledger.Sent[c.tty] = next
	}
}

// passthroughArrives says that tmux would hand the source's passthrough to this client, and to no other.
// It drops passthrough in copy mode and for a client that lags, and 3.3 does for a hidden pane.
func (u *update) passthroughArrives(c client, from source) bool {
	p := u.view.pane(from.pane)
	return from.passthrough != nil && p.passthrough == "all" && !p.inMode && !c.lagged && len(u.view.clientsOf(p.id)) == 1
}

// send prefers passthrough, which tmux puts between its own sequences, to a write on the client's tty.
func (u *update) send(c client, n nesting, vars []protocol.Var, from source) error {
	if u.setInOuterTmux(n, c.tty, vars) {
		return nil
	}
	data := n.encode(vars)
	if !u.passthroughArrives(c, from) {
		terminal, err := tty.Open(c.tty)
		if err == nil {
			defer terminal.Close()
			return u.writeToClient(c, terminal, data, len(from.others) > 0)
		}
		// After su the tty is another user's, and passthrough is all that is left.
		if from.passthrough == nil {
			return err
		}
	}
	_, err := from.passthrough.Write(protocol.Passthrough(data))
	return err
}

// writeToClient gives up early on a full tty, unless the data cannot be sent again later, as a snapshot can.
func (u *update) writeToClient(c client, terminal *tty.Terminal, data []byte, onlyChance bool) error {
	busy := c.lagged || !terminal.HasRoom(0)
	if !onlyChance && !terminal.HasRoom(clientLimit) {
		return tty.ErrStalled
	}
	_, err := terminal.Write(data)
	if busy || !terminal.HasRoom(0) {
		// tmux may have been halfway through a sequence, whose rest is now on the screen as text.
		_, _ = u.Run("refresh-client", "-t", c.tty)
	}
	return err
}

// setInOuterTmux makes a nested client's variables those of the outer tmux's pane, so that neither needs a config.
func (u *update) setInOuterTmux(n nesting, path string, vars []protocol.Var) bool {
	outer := ServerOf(n.Outer)
	inner := append(slices.Clone(u.inner), u.socket)
	if outer == nil || slices.Contains(inner, outer.socket) {
		return false
	}
	outer.inner = inner
	return outer.update(func(o *update) error {
		p := o.view.paneOn(tty.DeviceNumber(path))
		if p == nil {
			return ErrNotInPane
		}
		o.set(p, vars, 0)
		return nil
	}, nil) == nil
}

func (u *update) clearTab(path string) {
	last := u.ledger.Sent[path]
	delete(u.ledger.Sent, path)
	if leader, err := tty.ReadProcess(last.Leader); err != nil || leader.Terminal != tty.DeviceNumber(path) {
		return
	}
	if u.setInOuterTmux(last.Nesting, path, board.Cleared()) {
		return
	}
	if terminal, err := tty.Open(path); err == nil {
		defer terminal.Close()
		if terminal.HasRoom(clientLimit) {
			_, _ = terminal.Write(last.Nesting.encode(board.Cleared()))
		}
	}
}

// clearTabsIfGone clears every tab if the error says that the server has exited or crashed.
func (u *update) clearTabsIfGone(err error) {
	if errors.Is(err, errHung) || u.ledger.Server != u.pid {
		return
	}
	for path := range u.ledger.Sent {
		u.clearTab(path)
	}
}
