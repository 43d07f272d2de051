package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/spawn"
	"aw/emit"
	"aw/wrap"

	"github.com/hashicorp/yamux"
)

const (
	// answerWithin is how long a host that has greeted has for an answer that waits for nothing.
	answerWithin = 10 * time.Second
	// A host that is followed is tried again after firstRetry, and at doubling intervals up to lastRetry.
	firstRetry = 2 * time.Second
	lastRetry  = 5 * time.Minute
	maxError   = 1000
)

// Host is another machine. All that is asked of it shares one run of its command. Any goroutine may use it.
type Host struct {
	Name    string
	command []string

	mu sync.Mutex
	// link is the latest attempt to connect.
	link *link
}

type link struct {
	// ready is closed once the other fields are set.
	ready   chan struct{}
	session *yamux.Session
	err     error
}

// Hosts are those of the config file, in the order of their names.
type Hosts []*Host

// Of connects to none of them yet.
func Of(commands map[string][]string) (hosts Hosts) {
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		hosts = append(hosts, &Host{Name: name, command: commands[name]})
	}
	return hosts
}

// Split parts a name such as box:claude. The host is nil if the name begins with none.
func (hosts Hosts) Split(name string) (*Host, string) {
	if first, rest, found := strings.Cut(name, ":"); found {
		for _, host := range hosts {
			if strings.EqualFold(host.Name, first) {
				return host, rest
			}
		}
	}
	return nil, name
}

func (l *link) isOver() bool {
	select {
	case <-l.ready:
		return l.err != nil || l.session.IsClosed()
	default:
		return false
	}
}

// open sends a request on a new stream. It connects if need be.
func (h *Host) open(ctx context.Context, r request) (io.ReadWriteCloser, error) {
	h.mu.Lock()
	if h.link == nil || h.link.isOver() {
		h.link = &link{ready: make(chan struct{})}
		go func(l *link) {
			l.session, l.err = dial(h.command)
			close(l.ready)
		}(h.link)
	}
	l := h.link
	h.mu.Unlock()
	select {
	case <-l.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if l.err != nil {
		return nil, l.err
	}
	conn, err := l.session.Open()
	if err != nil {
		return nil, wrap.ErrUnreachable
	}
	s := stream{conn, l.session}
	return s, json.NewEncoder(s).Encode(r)
}

// stream tells a lost connection from a wrapper that has hung up.
type stream struct {
	conn    net.Conn
	session *yamux.Session
}

func (s stream) Read(p []byte) (int, error) { return s.explain(s.conn.Read(p)) }

func (s stream) Write(p []byte) (int, error) { return s.explain(s.conn.Write(p)) }

func (s stream) explain(n int, err error) (int, error) {
	if err != nil && (s.session.IsClosed() || errors.Is(err, yamux.ErrConnectionWriteTimeout)) {
		err = wrap.ErrUnreachable
	}
	return n, err
}

// Close also ends a read, which would otherwise wait for the far end.
func (s stream) Close() error {
	_ = s.conn.SetReadDeadline(time.Now())
	return s.conn.Close()
}

// ask hands enough each answer to a request, until it returns true. With a patience, the first must come within that time.
func (h *Host) ask(ctx context.Context, r request, patience time.Duration, enough func(answer) bool) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", h.Name, err)
		}
	}()
	conn, err := h.open(ctx, r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	context.AfterFunc(ctx, func() { conn.Close() })
	late := time.AfterFunc(patience, func() {
		if patience > 0 {
			cancel(fmt.Errorf("it is slow: no answer came in %s", patience))
		}
	})
	defer late.Stop()
	lines := bufio.NewScanner(conn)
	for lines.Buffer(nil, maxMessage); lines.Scan(); late.Stop() {
		var a answer
		switch {
		case json.Unmarshal(lines.Bytes(), &a) != nil:
			return errors.New("it has sent something that aw cannot read")
		case a.Error != "":
			return farError{emit.Line(a.Error, maxError), a.Exited}
		case enough(a):
			return nil
		}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return fmt.Errorf("it has sent a message of over %d MiB", maxMessage>>20)
	}
	return wrap.ErrUnreachable
}

func (h *Host) agents(a answer) (agents []wrap.Agent) {
	for _, e := range a.Agents[:min(len(a.Agents), maxAgents)] {
		if _, err := emit.ParseState(string(e.Record.State)); err != nil {
			e.Record.State = emit.Unknown
		}
		agents = append(agents, wrap.Remote(h.Name, e.Record, e.PID, func(ctx context.Context) (io.ReadWriteCloser, error) {
			return h.open(ctx, request{Op: opConnect, Wrapper: e.Wrapper})
		}))
	}
	return agents
}

func (h *Host) askForOne(ctx context.Context, r request, patience time.Duration, note func(string)) (agent wrap.Agent, err error) {
	err = h.ask(ctx, r, patience, func(a answer) bool {
		if a.Note != "" {
			note(h.Name + ": " + emit.Line(a.Note, maxError))
		}
		if len(a.Agents) > 0 {
			agent = h.agents(a)[0]
		}
		return len(a.Agents) > 0
	})
	return agent, err
}

// Find is wrap.Find on the host.
func (h *Host) Find(ctx context.Context, name string) (wrap.Agent, error) {
	return h.askForOne(ctx, request{Op: opFind, Name: name}, answerWithin, func(string) {})
}

// Await is wrap.Await on the host.
func (h *Host) Await(ctx context.Context, name string) (wrap.Agent, error) {
	return h.askForOne(ctx, request{Op: opAwait, Name: name}, 0, func(string) {})
}

// Spawn is spawn.Start on the host, in its tmux.
func (h *Host) Spawn(ctx context.Context, r spawn.Request, note func(string)) (wrap.Agent, error) {
	return h.askForOne(ctx, request{Op: opSpawn, Spawn: &r}, 0, note)
}

// ReadPane returns the text of one of the host's panes.
func (h *Host) ReadPane(ctx context.Context, id string, above int) (text string, err error) {
	err = h.ask(ctx, request{Op: opPane, Name: id, Above: above}, answerWithin, func(a answer) bool {
		text = panes.Tidy(a.Text)
		return true
	})
	return text, err
}

// List is wrap.List on the host.
func (h *Host) List(ctx context.Context) (agents []wrap.Agent, err error) {
	err = h.ask(ctx, request{Op: opList}, answerWithin, func(a answer) bool {
		agents = h.agents(a)
		return true
	})
	return agents, err
}

// Follow calls show with the host's agents at each change, or with the reason why it cannot, until ctx ends.
// It connects again after a failure, but never tries a login that was turned down.
func (h *Host) Follow(ctx context.Context, show func([]wrap.Agent, error)) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := h.ask(ctx, request{Op: opFollow}, answerWithin, func(a answer) bool {
			pause = firstRetry
			show(h.agents(a), nil)
			return false
		})
		if show(nil, err); errors.Is(err, errNeedsPassword) {
			return
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}
