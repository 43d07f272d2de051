package tmux

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

const (
	// retryAfter is how long a producer that stays waits before it tries a hung tmux again.
	retryAfter = 3 * time.Second
	// maxUnsent is how many variables are kept for that. Only the last announcement and what follows it matter.
	maxUnsent = 8
)

// ErrNotInPane says that the producer's terminal has merely inherited $TMUX. Nothing has been written.
var ErrNotInPane = errors.New("$TMUX names a server that this terminal is not in")

// Route takes the variables of a producer in one of a server's panes.
type Route struct {
	server *Server
	// out leads into the producer's pane.
	out io.Writer
	// owner is the process whose death ends what is announced, or 0.
	owner int

	mu sync.Mutex
	// found says that the producer's pane has been found on the server before.
	found  bool
	unsent []protocol.Var
	retry  *time.Timer
}

// NewRoute returns a route for the producer whose output is out. One that has an owner tries again if tmux hangs.
func NewRoute(server *Server, out io.Writer, owner int) *Route {
	return &Route{server: server, out: out, owner: owner}
}

// Set applies the variables to the producer's pane.
func (r *Route) Set(vars []protocol.Var) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	vars = append(r.unsent, vars...)
	r.keepForRetry(nil)
	if len(vars) == 0 {
		return nil
	}
	err := r.server.update(func(u *update) error { return r.apply(u, vars) }, func(u *update, err error) {
		if r.found {
			u.clearTabsIfGone(err)
		}
	})
	hung := errors.Is(err, errHung)
	if hung && r.owner != 0 {
		r.keepForRetry(vars)
	}
	if err == nil || r.found || errors.Is(err, ErrNotInPane) {
		return err
	}
	// A tmux that cannot be asked may be dead, or there all the same: its socket may be outside our container.
	if _, writeErr := r.out.Write(protocol.EncodeBothWays(vars)); !hung {
		return writeErr
	}
	return err
}

// Close ends the retries.
func (r *Route) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keepForRetry(nil)
}

func (r *Route) keepForRetry(vars []protocol.Var) {
	if r.retry != nil {
		r.retry.Stop()
	}
	r.unsent = slices.Clone(vars[max(len(vars)-maxUnsent, 0):])
	if len(r.unsent) > 0 {
		r.retry = time.AfterFunc(retryAfter, func() { _ = r.Set(nil) })
	}
}

func (r *Route) apply(u *update, vars []protocol.Var) error {
	p, direct := u.view.ownPane(r.server.pid)
	switch {
	case p == nil && r.found:
		return nil // The pane has closed under its producer.
	case p == nil:
		return ErrNotInPane
	}
	r.found = true
	u.set(p, vars, r.owner)
	if direct {
		u.source.passthrough = r.out
	}
	// A wrapper further out listens for the bare sets, and a client in control mode is given the pane's own bytes.
	if !direct || slices.ContainsFunc(u.view.clientsOf(p.id), func(c client) bool { return c.has("control-mode") }) {
		_, _ = r.out.Write(protocol.Encode(vars))
	}
	return nil
}

// set applies the variables to a pane's record, and readies the server to pass them on.
func (u *update) set(p *pane, vars []protocol.Var, owner int) {
	u.source = source{pane: p.id}
	for _, v := range vars {
		if !board.Keeps(v.Name) {
			u.source.others = append(u.source.others, v)
		}
		p.record.Set(v, u.now)
		if v.Name == "aw_state" {
			p.record.Owner = owner
			u.source.repeat = u.source.repeat || v.Value != ""
		}
	}
	if p.passthrough == "0" || p.passthrough == "off" || p.passthrough == "on" {
		// With -o, a value that the user gave this very pane stays.
		u.commands.add("set-option", "-pqo", "-t", p.id, "allow-passthrough", u.view.widestPassthrough())
	}
	u.installHooks()
}

// widestPassthrough is the value of allow-passthrough that lets most through. "all" came with tmux 3.4.
func (v *view) widestPassthrough() string {
	if strings.HasPrefix(v.version, "3.3") {
		return "on"
	}
	return "all"
}

// ownPane finds the pane of this process. It is direct unless another PTY lies between, such as a wrapper's.
// A terminal that was started from a pane inherits $TMUX, and has none.
func (v *view) ownPane(server int) (own *pane, direct bool) {
	var nearest uint64
	for p := range tty.Ancestry(os.Getpid()) {
		nearest = cmp.Or(nearest, p.Terminal)
		if own = v.paneOn(p.Terminal); own != nil {
			direct = p.Terminal == nearest
			break
		}
	}
	if direct {
		return own, true
	}
	term, program := os.Getenv("TERM"), os.Getenv("TERM_PROGRAM")
	if program != "" && program != "tmux" || term == "xterm-kitty" && term != v.defaultTerminal {
		return nil, false
	}
	if own == nil && server == v.pid && isPaneTerm(term) {
		return v.pane(os.Getenv("TMUX_PANE")), false
	}
	return own, false
}

func (v *view) paneOn(device uint64) *pane {
	if device == 0 {
		return nil
	}
	return v.find(func(p *pane) bool { return !p.dead && tty.DeviceNumber(p.tty) == device })
}

// isPaneTerm says that a TERM is one that tmux gives its panes.
func isPaneTerm(term string) bool {
	return strings.HasPrefix(term, "tmux") || strings.HasPrefix(term, "screen")
}
