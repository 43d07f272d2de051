package emit

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// clientLimit is how long a full client tty may hold up an update. A hook then waits for it in the background.
const clientLimit = 100 * time.Millisecond

// source is the pane whose sets caused an update.
type source struct {
	pane string
	// others are the sets that do not join the record.
	others []Var
	// repeat sends the snapshot even if it has not changed, to a terminal that may have lost it.
	repeat bool
	// passthrough writes into the pane; it is nil if the producer is not directly on it.
	passthrough func([]byte) error
}

// route is the way from a client's tty to the real terminal.
type route struct {
	// Nested says that another tmux lies between, and Outer is its $TMUX if it runs on this machine.
	Nested bool   `json:"nested,omitempty"`
	Outer  string `json:"outer,omitempty"`
}

func (c tmuxClient) route() route {
	r := route{Nested: c.nested()}
	if !r.Nested && !multiplexed(c.term) {
		return r
	}
	// People unset TMUX to nest, but the shell that they typed that in still has it.
	for p := range Ancestry(c.pid) {
		if r.Outer = inherited(p.PID, "TMUX"); r.Outer != "" {
			break
		}
	}
	return r
}

func (r route) encode(vars []Var) []byte {
	if r.Nested {
		return bareAndWrapped(sequences(vars))
	}
	return sequences(vars)
}

// deliver brings each client up to date, and clears the tabs of those that have left.
func (u *update) deliver(from *source) {
	for tty := range u.ledger.Sent {
		if !slices.ContainsFunc(u.view.clients, func(c tmuxClient) bool { return c.tty == tty && c.draws() }) {
			u.clearTab(tty)
		}
	}
	var reached []tmuxClient
	if from != nil {
		reached = u.view.clientsOf(from.pane)
	}
	for _, c := range u.view.clients {
		if !c.draws() {
			continue
		}
		if slices.ContainsFunc(reached, func(r tmuxClient) bool { return r.tty == c.tty }) {
			u.deliverTo(c, *from, len(reached) == 1)
		} else {
			u.deliverTo(c, source{}, false)
		}
	}
}

func (u *update) deliverTo(c tmuxClient, from source, alone bool) {
	entries := u.view.entries(c.session)
	announced := snapshot{Socket: u.socket, Client: c.tty, Panes: entries}.announce(u.view.host)
	next := receipt{Route: c.route()}
	next.Leader, _ = unix.Getsid(c.pid)
	digest := fnv.New64a()
	fmt.Fprint(digest, c.pid, announced)
	next.Digest = digest.Sum64()

	vars := from.others
	last, lit := u.ledger.Sent[c.tty]
	// A tab that we never lit is left alone: its variables may come from the far end of an ssh.
	if len(entries) > 0 && (last != next || from.repeat) || len(entries) == 0 && (lit || u.ledger.file == nil) {
		vars = slices.Concat(announced, vars)
	}
	if len(vars) == 0 {
		return
	}
	switch err := u.send(c, next.Route, vars, from, alone); {
	case errors.Is(err, errStalled):
		if lit || len(entries) > 0 {
			u.ledger.Sent[c.tty] = receipt{Route: next.Route, Leader: next.Leader}
			_, _ = u.Run("run-shell", "-b", hookCall("drained "+shellWord(c.tty)))
		}
	case err != nil:
	case len(entries) == 0:
		delete(u.ledger.Sent, c.tty)
	default:
		u.ledger.Sent[c.tty] = next
	}
}

// send prefers passthrough, which tmux puts between its own sequences. But that goes to all of a pane's clients alike,
// and is dropped in copy mode, for a client that lags, and by 3.3 for a hidden pane.
func (u *update) send(c tmuxClient, r route, vars []Var, from source, alone bool) error {
	if u.joinOuter(r, c.tty, vars) {
		return nil
	}
	data := r.encode(vars)
	if pane := u.view.pane(from.pane); from.passthrough != nil && alone && !c.lagged && pane.passthrough == "all" && !pane.inMode {
		return from.passthrough(wrapped(data))
	}
	tty, err := openTerminal(c.tty)
	if err != nil {
		// After su, the tty is another user's.
		if from.passthrough != nil {
			return from.passthrough(wrapped(data))
		}
		return err
	}
	defer tty.Close()
	busy := c.lagged || !tty.HasRoom(0)
	// A snapshot can be sent later; other sets have this one chance, and get the longer wait of Write.
	if len(from.others) == 0 && !tty.HasRoom(clientLimit) {
		return errStalled
	}
	if _, err = tty.Write(data); busy || !tty.HasRoom(0) {
		// tmux may have been halfway through a sequence, whose rest is now on the screen as text.
		_, _ = u.Run("refresh-client", "-t", c.tty)
	}
	return err
}

// joinOuter makes a nested client's sets those of the outer tmux's pane, so that neither needs a config.
func (u *update) joinOuter(r route, tty string, vars []Var) bool {
	outer := TmuxOf(r.Outer)
	inside := append(slices.Clone(u.inside), u.socket)
	if outer == nil || slices.Contains(inside, outer.socket) {
		return false
	}
	outer.inside = inside
	o, err := outer.begin()
	defer o.ledger.close()
	if err != nil {
		return false
	}
	pane := o.view.paneOn(deviceNumber(tty))
	if pane == nil {
		return false
	}
	return o.finish(o.join(pane, vars, 0)) == nil
}

func (u *update) clearTab(path string) {
	last := u.ledger.Sent[path]
	delete(u.ledger.Sent, path)
	if leader, err := readProcess(last.Leader); err != nil || leader.Terminal != deviceNumber(path) {
		return
	}
	if u.joinOuter(last.Route, path, cleared()) {
		return
	}
	if tty, err := openTerminal(path); err == nil {
		defer tty.Close()
		if tty.HasRoom(clientLimit) {
			_, _ = tty.Write(last.Route.encode(cleared()))
		}
	}
}

// clearIfGone clears every tab after the server has exited or crashed.
func (u *update) clearIfGone(err error) {
	if errors.Is(err, errTmuxHung) || u.ledger.Server != u.pid {
		return
	}
	for tty := range u.ledger.Sent {
		u.clearTab(tty)
	}
}

// shellWord quotes for run-shell, which expands formats before the shell reads the text.
func shellWord(text string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "#", "##").Replace(text) + "'"
}
