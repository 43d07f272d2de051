package emit

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/emit/internal/protocol"
)

// retryAfter is how long a producer that stays waits before it tries a hung tmux again.
const retryAfter = 3 * time.Second

// Pane writes variables to one terminal pane. Its methods may block for some seconds,
// so a relay calls them off its own path.
type Pane struct {
	out io.Writer
	tty *terminal
	// owner is the process whose death ends the pane's record in tmux, or 0.
	owner int

	mu sync.Mutex
	// tmux is nil outside tmux, and once $TMUX has proved to be stale.
	tmux *Tmux
	// id is the tmux pane, once it has been found.
	id     string
	unsent []Var
	retry  *time.Timer
}

// Open finds the terminal of this process, or else of its nearest ancestor that has one.
func Open() (*Pane, error) {
	tty, err := findTerminal()
	if err != nil {
		return nil, err
	}
	return &Pane{out: tty, tty: tty, tmux: TmuxOf(os.Getenv("TMUX"))}, nil
}

// NewPane writes to out, which leads to this process's terminal. Each Write holds whole sequences.
// It is for a producer that stays: in tmux, what it announces ends with its process.
func NewPane(out io.Writer) *Pane {
	return &Pane{out: out, owner: os.Getpid(), tmux: TmuxOf(os.Getenv("TMUX"))}
}

// Set writes the variables, or nothing if one of them is not allowed.
func (p *Pane) Set(vars ...Var) error {
	for _, v := range vars {
		if err := v.Check(); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tmux != nil {
		return p.setInTmux(vars)
	}
	// With no $TMUX, as across ssh or sudo, only TERM tells of a tmux.
	if strings.HasPrefix(os.Getenv("TERM"), "tmux") {
		return p.write(bareAndWrapped(sequences(vars)))
	}
	return p.write(sequences(vars))
}

// Announce sets aw_info and aw_state. For a record that has Ended it then clears aw_state.
func (p *Pane) Announce(info Info) error {
	return p.Set(protocol.Announcement(info)...)
}

// Close ends retries, and releases the terminal that Open found.
func (p *Pane) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.keepForRetry(nil)
	if p.tty == nil {
		return nil
	}
	return p.tty.Close()
}

func (p *Pane) write(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := p.out.Write(data)
	return err
}

func (p *Pane) setInTmux(vars []Var) error {
	vars = append(p.unsent, vars...)
	p.keepForRetry(nil)
	err := p.tmux.publish(p, vars)
	hung := errors.Is(err, errTmuxHung)
	if hung && p.owner != 0 {
		p.keepForRetry(vars)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errNotInPane):
		p.tmux = nil
		return p.write(sequences(vars))
	case p.id != "":
		return err
	}
	// A tmux that cannot be asked may be dead, or there all the same: its socket may be outside our container.
	if writeErr := p.write(bareAndWrapped(sequences(vars))); !hung {
		return writeErr
	}
	return err
}

func (p *Pane) keepForRetry(vars []Var) {
	if p.retry != nil {
		p.retry.Stop()
	}
	const enough = 8 // Only the last announcement and what follows it matter.
	p.unsent = slices.Clone(vars[max(len(vars)-enough, 0):])
	if len(p.unsent) == 0 {
		return
	}
	p.retry = time.AfterFunc(retryAfter, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if len(p.unsent) > 0 {
			_ = p.setInTmux(nil)
		}
	})
}

// wrapped is what one tmux passes on as data.
func wrapped(data []byte) []byte {
	return slices.Concat([]byte("\x1bPtmux;"), bytes.ReplaceAll(data, []byte("\x1b"), []byte("\x1b\x1b")), []byte("\x1b\\"))
}

// bareAndWrapped is for a reader that may be a tmux, which drops the first form, or a terminal, which needs it.
func bareAndWrapped(data []byte) []byte {
	return slices.Concat(data, wrapped(data))
}
