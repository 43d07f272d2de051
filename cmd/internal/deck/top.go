// Package deck is aw top: a live list of all agents, from which the user can read, answer and go to each.
package deck

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/remote"
	"aw/cmd/internal/roster"
	"aw/emit"
)

const (
	// stopWait lets a stop signal, which another thread may take, reach this one.
	stopWait = 200 * time.Millisecond
	// previewWithin is how long a frame is held back for its preview or the terminal's colours, so that it comes in one piece.
	previewWithin = 30 * time.Millisecond
	// repliesWithin is how long after its queries the deck stays, to keep the terminal's replies from the shell.
	repliesWithin = 300 * time.Millisecond
)

// Options say how aw top runs.
type Options struct {
	Glyphs   listing.Glyphs
	Machines remote.Hosts
	// Once quits when the user has gone to an agent, or has approved all that there was.
	Once bool
}

// top is one run of aw top. Only its loop touches the page: whatever may block runs in a goroutine and sends a change.
type top struct {
	page
	screen  screen
	keys    *keyReader
	guard   guard
	shown   frame
	once    bool
	ended   bool
	changes chan func()

	// stopPreview ends the following of the chosen row's screen.
	stopPreview context.CancelFunc
	// heldUntil is when a frame is drawn, even if its parts have not all come.
	heldUntil time.Time
	// repliesDue is when the terminal's replies are no longer expected. It is zero once they have come.
	repliesDue time.Time
	// giveUpAt is when the rest of a key is no longer expected.
	giveUpAt time.Time

	// busy has the rows to which something is being done.
	busy map[string]bool
	// afterwards is how the user has asked to leave, while a row was busy.
	afterwards func()
	// closeAt is when a deck that has done its job closes, unless a key is pressed or an agent waits.
	closeAt time.Time
	// browsed says that the user has done more than approve.
	browsed bool
	// drafts has the prompts that were not sent, by row.
	drafts map[string]*editor
}

// Top shows the agents until the user quits.
func Top(opts Options) error {
	t := &top{
		page: page{palette: palette{glyphs: opts.Glyphs}, env: roster.Environment()},
		keys: newKeyReader(), once: opts.Once, changes: make(chan func()), stopPreview: func() {},
		busy: map[string]bool{}, drafts: map[string]*editor{},
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	lists, err := roster.Follow(ctx, roster.Sources{Hosts: roster.Hosts(), Machines: opts.Machines})
	if err != nil {
		return err
	}
	if err := t.screen.enter(); err != nil {
		return err
	}
	defer t.screen.leave()
	t.repliesDue = time.Now().Add(repliesWithin)
	chunks := typed()
	defer t.awaitReplies(chunks)
	t.list = <-lists
	t.guard.movedAt = time.Now()
	return t.loop(ctx, lists, chunks, signals)
}

func (t *top) loop(ctx context.Context, lists <-chan roster.List, chunks <-chan chunk, signals <-chan os.Signal) error {
	for !t.ended {
		now := time.Now()
		t.rechoose(now)
		t.followChosen(ctx, now)
		if len(chunks) == 0 {
			if err := t.draw(now); err != nil {
				return err
			}
		}
		select {
		case t.list = <-lists:
		case change := <-t.changes:
			change()
		case c, open := <-chunks:
			t.ended = !open
			t.read(ctx, c)
		case sig := <-signals:
			t.screen.drawn = nil
			t.ended = sig != syscall.SIGWINCH && sig != syscall.SIGCONT
		case <-t.alarm(now):
			if len(chunks) == 0 { // What has been typed comes first, since it may call off what is due.
				t.wake(ctx, time.Now())
			}
		}
	}
	return nil
}

func (t *top) draw(now time.Time) error {
	if now.Before(t.heldUntil) && (!t.preview.loaded || !t.repliesDue.IsZero()) {
		return nil
	}
	t.heldUntil = time.Time{}
	t.width, t.height = t.screen.size()
	t.armed = t.guard.hasSeen(now)
	if t.shown = t.frame(now); t.shown.sight != t.guard.sight {
		if t.guard.pending != nil {
			t.remark = remark{neutral, "Nothing sent: it has just changed."}
		}
		t.armed = false
		t.shown = t.frame(now)
	}
	err := t.screen.draw(t.shown)
	t.guard.show(t.shown.sight, time.Now())
	return err
}

// alarm fires when the next thing is due. With nothing due it never does.
func (t *top) alarm(now time.Time) <-chan time.Time {
	due := []time.Time{t.heldUntil, t.giveUpAt, t.closeAt}
	if tick := t.nextTick(now); tick > 0 {
		due = append(due, now.Add(tick))
	}
	if t.guard.readyAt.After(now) {
		due = append(due, t.guard.readyAt)
	}
	if t.guard.pending != nil {
		due = append(due, t.guard.pending.at.Add(quietAfter))
	}
	var next time.Time
	for _, at := range due {
		if !at.IsZero() && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	if next.IsZero() {
		return nil
	}
	return time.After(time.Until(next))
}

func (t *top) wake(ctx context.Context, now time.Time) {
	hasCome := func(at time.Time) bool { return !at.IsZero() && !now.Before(at) }
	if hasCome(t.giveUpAt) {
		in := t.keys.giveUp()
		t.giveUpAt, in.at = time.Time{}, now
		t.handle(ctx, in)
	}
	if in, isDue := t.guard.due(now); isDue {
		t.act(ctx, in)
	}
	if hasCome(t.closeAt) {
		someoneWaits := slices.ContainsFunc(t.list.Rows, func(r roster.Row) bool { return r.Shown(now) == emit.Waiting })
		t.closeAt, t.ended = time.Time{}, !someoneWaits && !t.list.Partial
	}
}

func (t *top) read(ctx context.Context, c chunk) {
	inputs := t.keys.read(c.data)
	for i, in := range inputs {
		// An Enter with more text behind it is part of a paste that the terminal did not mark.
		if in.at = c.at; in.name == "enter" && t.entry != nil && t.entry.isProse && i+1 < len(inputs) && inputs[i+1].text != "" {
			in.name = "ctrl+j"
		}
		if !t.ended {
			t.handle(ctx, in)
			t.rechoose(c.at)
		}
	}
	if t.giveUpAt = (time.Time{}); t.keys.patience() > 0 {
		t.giveUpAt = c.at.Add(t.keys.patience())
		t.guard.drop() // The start of an Esc or a paste is as good as the whole.
	}
}

func (t *top) awaitReplies(chunks <-chan chunk) {
	for late := time.After(time.Until(t.repliesDue)); !t.repliesDue.IsZero(); {
		select {
		case c, open := <-chunks:
			for _, in := range t.keys.read(c.data) {
				open = open && in.name != toldAll
			}
			if !open {
				return
			}
		case <-late:
			return
		}
	}
}

// suspend uses SIGTSTP, which does nothing where no shell could continue us, as in a popup.
func (t *top) suspend() {
	t.screen.leave()
	_ = syscall.Kill(0, syscall.SIGTSTP)
	time.Sleep(stopWait)
	t.ended = t.screen.enter() != nil
	t.guard.show(sight{}, time.Now())
}

// followChosen sees to it that the preview is the chosen row's, and never shows another's under its name.
func (t *top) followChosen(ctx context.Context, now time.Time) {
	r, found := t.chosen()
	isSameRow := t.preview.row == r.Key
	subject := subjectOf(r, r.Wrapper != nil && (!isSameRow || t.preview.trouble == ""))
	if subject == t.preview.of {
		return
	}
	t.stopPreview()
	if t.preview.of, t.preview.view.Dialog = subject, nil; !isSameRow {
		t.preview, t.heldUntil = preview{row: r.Key, of: subject, loaded: !found}, now.Add(previewWithin)
	}
	if !found {
		return
	}
	ctx, t.stopPreview = context.WithCancel(ctx)
	go watchScreen(ctx, r, func(p preview) {
		t.send(ctx, func() {
			if p.row, p.of, p.loaded = r.Key, subject, true; ctx.Err() == nil {
				t.preview = p
			}
		})
	})
}

func (t *top) send(ctx context.Context, change func()) {
	select {
	case t.changes <- change:
	case <-ctx.Done():
	}
}
