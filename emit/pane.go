package emit

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tmux"
	"aw/emit/internal/tty"
)

// ErrNoTerminal says that neither this process nor an ancestor has a terminal.
var ErrNoTerminal = tty.ErrNoTerminal

// route is a way for variables to get from a pane to whatever draws its tab.
type route interface {
	Set(vars []Var) error
	Flush() error
	Close()
}

// directRoute writes the variables into the pane's output.
type directRoute struct {
	out io.Writer
}

func (r directRoute) Set(vars []Var) error {
	encode := protocol.Encode
	// Across ssh or sudo there is no $TMUX, and only TERM tells of a tmux.
	if os.Getenv("TMUX") == "" && strings.HasPrefix(os.Getenv("TERM"), "tmux") {
		encode = tmux.EncodeFromAfar
	}
	_, err := r.out.Write(encode(vars))
	return err
}

func (directRoute) Flush() error { return nil }

func (directRoute) Close() {}

// Pane writes variables to one terminal pane. Its methods may block for some seconds,
// so a relay calls them off its own path.
type Pane struct {
	out io.Writer
	// opened is the terminal that Open found, or nil.
	opened *tty.Terminal

	mu    sync.Mutex
	route route
}

// Open finds the terminal of this process, or else of its nearest ancestor that has one.
func Open() (*Pane, error) {
	terminal, err := tty.Find()
	if err != nil {
		return nil, err
	}
	return &Pane{out: terminal, opened: terminal, route: chooseRoute(terminal, 0)}, nil
}

// NewPane writes to out, which leads to this process's terminal. Each Write holds whole sequences.
// It is for a producer that stays: in tmux, what it announces ends with its process.
func NewPane(out io.Writer) *Pane {
	return &Pane{out: out, route: chooseRoute(out, os.Getpid())}
}

func chooseRoute(out io.Writer, owner int) route {
	if server := tmux.ServerOf(os.Getenv("TMUX")); server != nil {
		return tmux.NewRoute(server, out, owner)
	}
	return directRoute{out}
}

// Set writes the variables, or nothing if one of them is not allowed.
func (p *Pane) Set(vars ...Var) error {
	if len(vars) == 0 {
		return nil
	}
	for _, v := range vars {
		if err := v.Check(); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.route.Set(vars)
	if errors.Is(err, tmux.ErrNotInPane) {
		p.route = directRoute{p.out}
		return p.route.Set(vars)
	}
	return err
}

// Announce sets aw_info and aw_state. For a record that has Ended it then clears aw_state.
func (p *Pane) Announce(info Info) error {
	return p.Set(protocol.Announcement(info)...)
}

// Flush waits until what was set has arrived, for two seconds at most. Only in tmux can that take longer than Set.
func (p *Pane) Flush() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.route.Flush()
}

// Close ends retries, and releases the terminal that Open found.
func (p *Pane) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.route.Close()
	if p.opened == nil {
		return nil
	}
	return p.opened.Close()
}
