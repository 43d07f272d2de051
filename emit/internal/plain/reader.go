package plain

import (
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// answerTime is how long the reader waits for the terminal's name before it goes by the environment.
const answerTime = time.Second

// Link leads to the terminal. None of its methods blocks.
type Link interface {
	// Insert writes whole sequences between the agent's.
	Insert(p []byte)
	// Ask writes queries. Their replies go to Replied and not to the agent, and end with the reply to CSI 5 n.
	Ask(queries string)
	// SetUndo gives what is to be written if this process is killed.
	SetUndo(p []byte)
}

// Reader shows one agent's state in the terminal that it runs in. Any goroutine may call its methods.
// Only Run and Flush block.
type Reader struct {
	options Options
	link    Link
	now     func() time.Time
	// hasDesktop is found out by Run, because searching the PATH can be slow.
	hasDesktop atomic.Bool
	wake       chan struct{}
	flushes    chan chan struct{}

	mu       sync.Mutex
	clues    clues
	terminal terminal
	answers  answers
	// isAway says that the terminal is the shell's, for now or for good.
	isAway    bool
	pane      board.Pane
	agent     agent
	attention attention
	canvas    canvas
	// unforwarded is the latest announcement, until a tmux has been given it.
	unforwarded []protocol.Var

	// worker belongs to Run.
	worker worker
}

// answers are what the terminal has said to aw's queries.
type answers struct {
	askedName, askedNotices bool
	// nameDue is set while the terminal's name is awaited.
	nameDue time.Time
	// areIn says that the terminal has got through all queries.
	areIn                     bool
	takesStatus, takesNotices bool
}

// NewReader returns nil where a terminal's glue or tmux is the reader, and in a dumb terminal.
// Call it before any of the agent's output is written.
func NewReader(options Options, link Link) *Reader {
	if isOutOfBounds() {
		return nil
	}
	return newReader(options, link, os.Getenv, time.Now)
}

func newReader(options Options, link Link, getenv func(string) string, now func() time.Time) *Reader {
	r := &Reader{
		options: options, link: link, now: now, clues: clues{getenv: getenv},
		wake: make(chan struct{}, 1), flushes: make(chan chan struct{}),
	}
	r.terminal, r.attention.touchedAt = options.terminal(r.clues), now()
	var queries string
	if r.clues.isInDoubt() {
		queries, r.answers.askedName, r.answers.nameDue = nameQuery, true, now().Add(answerTime)
	} else if r.terminal.hasGlue {
		return nil
	}
	if r.terminal.has(programStatus) {
		queries += statusQuery
	}
	if r.answers.askedNotices = r.terminal.notices == byOSC99; r.answers.askedNotices {
		queries += noticesQuery
	}
	if queries != "" {
		link.Ask(queries)
	}
	return r
}

// change makes a change, and shows its effect at once.
func (r *Reader) change(edit func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.now()
	edit(now)
	r.draw(now)
	r.forward()
	r.nudge()
}

func (r *Reader) nudge() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Show takes the agent's present record.
func (r *Reader) Show(info protocol.Info) {
	r.change(func(now time.Time) {
		r.unforwarded = protocol.Announcement(info)
		for _, v := range r.unforwarded {
			r.pane.Set(v, now)
		}
	})
}

// Leave gives the tab back as it was. Follow it with Flush, which ends the rest.
func (r *Reader) Leave() {
	r.change(func(time.Time) {
		r.isAway, r.attention = true, attention{hasReported: r.attention.hasReported, isAsked: r.attention.isAsked}
		if slices.ContainsFunc(r.pane.Shown(), board.Entry.IsAgent) {
			r.unforwarded = []protocol.Var{{Name: "aw_state"}}
		}
		r.pane.ClearAgents()
	})
}

// Return takes the tab again after Leave. Call it before the agent goes on.
func (r *Reader) Return() {
	r.change(func(time.Time) {
		r.isAway = false
		r.saveTitle()
	})
}

// Starting saves the user's title before the agent can set its own.
func (r *Reader) Starting() { r.change(func(time.Time) { r.saveTitle() }) }

// Replied takes a reply of the terminal's, whether to aw's query or to the agent's.
func (r *Reader) Replied(reply []byte) {
	r.change(func(time.Time) {
		switch text := string(reply); {
		case strings.HasPrefix(text, "\x1bP>|"):
			r.clues.reply, r.answers.nameDue = text[len("\x1bP>|"):], time.Time{}
		case strings.HasPrefix(text, "\x1b]99;i=aw:"):
			r.answers.takesNotices = true
		case strings.HasPrefix(text, "\x1b]7501;?") && !r.answers.areIn: // A later one may be a wrapper's answer to the agent.
			r.answers.takesStatus = true
		case text == "\x1b[0n":
			r.answers.areIn, r.answers.nameDue, r.clues.isSilent = true, time.Time{}, r.answers.askedName
		default:
			return
		}
		r.terminal = r.options.terminal(r.clues)
	})
}

// isReading says that the tab is this reader's to draw.
func (r *Reader) isReading(now time.Time) bool {
	return !r.isAway && !r.terminal.hasGlue && !now.Before(r.answers.nameDue)
}

// shown returns the entry that the pane shows. It is zero if there is none.
func (r *Reader) shown(now time.Time) board.Entry {
	if !r.isReading(now) {
		return board.Entry{}
	}
	return board.Highest(r.pane.Shown(), now)
}

// Place says where the agent is, for one who wants to go there. It is empty if the terminal has glue.
func (r *Reader) Place() Place {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.terminal.hasGlue {
		return nil
	}
	place := Place{placeTerminal: r.terminal.name, placeTitle: r.canvas.title, placeTag: r.canvas.tag, placeFocus: r.focusWord()}
	if r.terminal.isRemote {
		place[placeRemote] = "1"
	}
	for _, name := range placeVariables() {
		if value := r.clues.getenv(name); value != "" {
			place[name] = value
		}
	}
	return place
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
