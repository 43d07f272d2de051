package tmux

import (
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"aw/emit/internal/protocol"
)

const (
	// A producer that stays checks on its letter after the first of these, and then at pauses that double up to the second.
	firstCheck, lastCheck = time.Second, 16 * time.Second
	// maxUnsent is how many variables are kept for another try. Only the last announcement and what follows it matter.
	maxUnsent = 8
)

// ErrNotInPane says that the producer's terminal has merely inherited $TMUX. Nothing has been written.
var ErrNotInPane = errors.New("$TMUX names a server that this terminal is not in")

var errLate = errors.New("tmux does not answer; it will get the update when it does")

// Route takes the variables of a producer in one of a server's panes.
//
// It posts them to the inbox. A producer that cannot use that runs the update itself: it is another user's,
// or in a container, or a program that only imports aw.
type Route struct {
	server *Server
	// out leads into the producer's pane.
	out io.Writer
	// owner is the process whose death ends what is announced, or 0.
	owner int
	// address is that of the producer's pane, or empty if the inbox is not to be used.
	address string

	mu sync.Mutex
	// found says that the producer's pane is known to be on the server.
	found  bool
	unsent []protocol.Var
	posted *stub
	check  *time.Timer
}

// NewRoute returns a route for the producer whose output is out. One that has an owner tries again until its variables arrive.
func NewRoute(server *Server, out io.Writer, owner int) *Route {
	address := server.ownAddress()
	return &Route{server: server, out: out, owner: owner, address: address, found: address != ""}
}

// Inbox returns the bell of this process's pane, whose folder is the inbox and whose name is the pane's address.
// It is empty if this process cannot post letters.
func (s *Server) Inbox() string {
	if address := s.ownAddress(); address != "" {
		if box := s.openInbox(); box != "" {
			return box.path(address)
		}
	}
	return ""
}

// Set hands over the variables, and as a rule does not wait for tmux.
func (r *Route) Set(vars []protocol.Var) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsent = append(r.unsent, vars...)
	err := r.send(firstCheck)
	switch {
	case errors.Is(err, ErrNotInPane):
		return err
	case err != nil && !r.found && !errors.Is(err, errHung):
		// A tmux that cannot be reached may be dead, or there all the same: its socket may be outside our container.
		_, err = r.out.Write(EncodeFromAfar(vars))
		return err
	}
	// tmux drops these. A wrapper further out listens for them, and a client in control mode is given the pane's own bytes.
	_, _ = r.out.Write(protocol.Encode(vars))
	return err
}

// send hands over what is unsent, or rings again for what has been posted. It arranges the next try after a pause.
func (r *Route) send(pause time.Duration) (err error) {
	r.stopChecking()
	if len(r.unsent) > 0 && !r.post() {
		if err = r.updateNow(); err == nil || r.owner == 0 || !r.found && !errors.Is(err, errHung) {
			r.unsent = nil
		}
		r.unsent = slices.Clone(r.unsent[max(len(r.unsent)-maxUnsent, 0):])
	} else if r.posted.isWaiting() {
		err = r.server.alert(r.server.findInbox())
	}
	if r.owner != 0 && (len(r.unsent) > 0 || r.posted.isWaiting()) {
		r.check = time.AfterFunc(pause, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			_ = r.send(min(2*pause, lastCheck))
		})
	}
	return err
}

func (r *Route) post() bool {
	if r.address == "" {
		return false
	}
	box := r.server.openInbox()
	if box == "" {
		return false
	}
	r.posted.close()
	if r.posted, _ = box.post(letter{r.address, r.owner, r.unsent}); r.posted != nil {
		r.unsent = nil
	}
	return r.posted != nil
}

func (r *Route) updateNow() error {
	return r.server.update(func(u *update) error {
		p, direct := u.view.ownPane(r.server.pid)
		switch {
		case p == nil && r.found:
			return nil // The pane has closed under its producer.
		case p == nil:
			return ErrNotInPane
		}
		r.found = true
		u.apply(letter{p.id, r.owner, r.unsent})
		if direct {
			u.news[p.id].writer = r.out
		}
		return nil
	})
}

// Flush waits until tmux has what was set, for as long as one call of tmux may take.
func (r *Route) Flush() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for start := time.Now(); r.posted.isWaiting(); time.Sleep(max(time.Millisecond, time.Since(start)/8)) {
		if time.Since(start) > callLimit {
			return errLate
		}
	}
	return nil
}

// Close ends the retries. What has been posted still arrives.
func (r *Route) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopChecking()
	r.posted.close()
	r.unsent, r.posted = nil, nil
}

func (r *Route) stopChecking() {
	if r.check != nil {
		r.check.Stop()
	}
}
