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

// deliver brings each client up to date, and clears the tabs of those that have left.
func (u *update) deliver() {
	for path := range u.ledger.Sent {
		if !slices.ContainsFunc(u.view.clients, func(c client) bool { return c.tty == path && c.draws() }) {
			u.clearTab(path)
		}
	}
	for _, c := range u.view.clients {
		if c.draws() {
			u.deliverTo(c)
		}
	}
}

// newsFor joins the news of the panes in a client's session. from is the last of those that has any.
func (u *update) newsFor(c client) (all news, from *pane) {
	for i, p := range u.view.panes {
		if n := u.news[p.id]; n != nil && p.session == c.session {
			all = news{append(all.vars, n.vars...), all.repeat || n.repeat, all.overwritten || n.overwritten, n.writer}
			from = &u.view.panes[i]
		}
	}
	return all, from
}

func (u *update) deliverTo(c client) {
	last, lit := u.ledger.Sent[c.tty]
	next := receipt{Nesting: c.nesting()}
	var err error
	if next.Leader, err = unix.Getsid(c.pid); err != nil && lit {
		// The client may have just left. The update that clears its tab needs what was known of it.
		next.Leader, next.Nesting = last.Leader, last.Nesting
	}
	var outer string
	if next.Nesting.Address != 0 {
		if outer = ServerOf(next.Nesting.Outer).socket; outer == u.socket {
			return // The client shows its own server.
		}
	}
	snapshot := u.snapshot(c, outer)
	announcement := snapshot.Announcement(u.now)
	digest := fnv.New64a()
	fmt.Fprint(digest, c.pid, announcement)
	next.Digest = digest.Sum64()

	news, from := u.newsFor(c)
	isNews := last != next || news.repeat || news.overwritten && !next.Nesting.Nested
	if snapshot.IsEmpty() {
		// A tab that we never lit is left alone: its variables may come from the far end of an ssh.
		isNews = lit || u.ledger.file == nil
	}
	vars := news.vars
	if isNews {
		vars = slices.Concat(announcement, vars)
	}
	if len(vars) == 0 {
		return
	}
	switch err := u.write(c, next.Nesting, vars, news, from); {
	case errors.Is(err, tty.ErrStalled):
		if lit || !snapshot.IsEmpty() {
			u.ledger.Sent[c.tty] = receipt{Nesting: next.Nesting, Leader: next.Leader}
			// run-shell expands formats before the shell reads the text.
			_, _ = u.Run("run-shell", "-b", hookCall("drained "+Quote(strings.ReplaceAll(c.tty, "#", "##"))))
		}
	case err != nil:
	case snapshot.IsEmpty():
		delete(u.ledger.Sent, c.tty)
	default:
		u.ledger.Sent[c.tty] = next
	}
}

// write writes to the client's tty, since tmux drops passthrough from a hidden pane, in copy mode, and for a client that lags.
// It gives up early on a full tty, unless the data cannot be sent again later, as a snapshot can.
func (u *update) write(c client, way nesting, vars []protocol.Var, n news, from *pane) error {
	if way.postToOuter(vars) {
		return nil
	}
	data := way.encode(vars)
	terminal, err := tty.Open(c.tty)
	if err != nil {
		return u.passThrough(data, n.writer, from, err)
	}
	defer terminal.Close()
	busy := c.lagged || !terminal.HasRoom(0)
	if len(n.vars) == 0 && !terminal.HasRoom(clientLimit) {
		return tty.ErrStalled
	}
	_, err = terminal.Write(data)
	if u.commands.Len() == 0 && (busy || u.storeFirst || !terminal.HasRoom(0)) {
		// tmux may have been halfway through a sequence, whose rest is now on the screen as text.
		_, _ = u.Run("refresh-client", "-t", c.tty)
	}
	return err
}

// passThrough is all that is left where the client's tty is another user's, as after su. It returns failure if no pane has spoken.
func (u *update) passThrough(data []byte, writer io.Writer, from *pane, failure error) error {
	if from == nil {
		return failure
	}
	if writer == nil {
		terminal, err := tty.Open(from.tty)
		if err != nil {
			return err
		}
		defer terminal.Close()
		writer = terminal
	}
	// A command that is still to run may be what allows passthrough.
	_, _ = u.Run("set-option", "-pqo", "-t", from.id, "allow-passthrough", u.view.widestPassthrough())
	_, err := writer.Write(protocol.Passthrough(data))
	return err
}

func (u *update) clearTab(path string) {
	last := u.ledger.Sent[path]
	delete(u.ledger.Sent, path)
	if leader, err := tty.ReadProcess(last.Leader); err != nil || leader.Terminal != tty.DeviceNumber(path) {
		return
	}
	if last.Nesting.postToOuter(board.Cleared()) {
		return
	}
	if terminal, err := tty.Open(path); err == nil {
		defer terminal.Close()
		if terminal.HasRoom(clientLimit) {
			_, _ = terminal.Write(last.Nesting.encode(board.Cleared()))
		}
	}
}

// clearAllTabs is for a server that has exited or crashed.
func (u *update) clearAllTabs() {
	for path := range u.ledger.Sent {
		u.clearTab(path)
	}
}

// ringBell asks for the user's attention in a way that every terminal knows.
func ringBell(c client) {
	if terminal, err := tty.Open(c.tty); err == nil {
		defer terminal.Close()
		if terminal.HasRoom(clientLimit) {
			_, _ = terminal.Write([]byte("\a"))
		}
	}
}
