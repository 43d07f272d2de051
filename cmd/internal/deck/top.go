package deck

import (
	"context"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap"
)

const (
	// escapeWait tells the Esc key from the start of a sequence.
	escapeWait = 100 * time.Millisecond
	// stopWait lets a stop signal, which another thread may take, reach this one.
	stopWait = 200 * time.Millisecond
	// previewEvery is how often the preview follows an agent that works. Otherwise it is read when something changes.
	previewEvery = time.Second
)

// top is one run of aw top. Only its loop touches the page: whatever may block runs in a goroutine and sends a change.
type top struct {
	page
	screen  screen
	once    bool
	ended   bool
	changes chan func()
	// reading says that a preview is on its way.
	reading bool
	// stale says that the preview must be read again.
	stale bool
	// reread fires when the preview of an agent that works has become stale.
	reread <-chan time.Time
}

// Top shows the agents until the user quits, or with once until they go to one.
func Top(glyphs Glyphs, once bool) error {
	t := &top{page: page{glyphs: glyphs}, once: once, changes: make(chan func())}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	// Watching begins first, so that nothing falls between it and the first list.
	changed, err := wrap.Watch(ctx)
	if err != nil {
		return err
	}
	show, err := t.load()
	if err != nil {
		return err
	}
	show()
	if err := t.screen.enter(); err != nil {
		return err
	}
	defer t.screen.leave()
	go t.follow(ctx, changed)
	return t.loop(ctx, signals)
}

func (t *top) loop(ctx context.Context, signals <-chan os.Signal) error {
	chunks, keys := typed(), newKeyReader()
	for !t.ended {
		t.width, t.height = t.screen.size()
		t.readPreview(ctx)
		if err := t.screen.draw(t.lines(time.Now())); err != nil {
			return err
		}
		var tick, escape <-chan time.Time
		if wait := t.nextTick(time.Now()); wait > 0 {
			tick = time.After(wait)
		}
		if keys.escapePending() {
			escape = time.After(escapeWait)
		}
		select {
		case change := <-t.changes:
			change()
		case chunk, open := <-chunks:
			t.ended = !open
			for _, in := range keys.read(chunk) {
				t.handle(ctx, in)
			}
		case sig := <-signals:
			t.screen.drawn = nil
			t.ended = sig != syscall.SIGWINCH && sig != syscall.SIGCONT
		case <-escape:
			t.ended = true
		case <-t.reread:
			t.stale = true
		case <-tick:
			t.stale = true
		}
	}
	return nil
}

func (t *top) handle(ctx context.Context, in input) {
	page := max(t.layout().list-1, 1)
	t.remark, t.stale = "", true
	switch in.action {
	case quit:
		t.ended = true
	case suspend:
		t.suspend()
	case choose:
		t.focusChosen(ctx)
	case click:
		if t.pickAt(in.line) {
			t.focusChosen(ctx)
		}
	default:
		t.move(map[action]int{moveUp: -1, moveDown: 1, pageUp: -page, pageDown: page, toFirst: math.MinInt32, toLast: math.MaxInt32}[in.action])
	}
}

// suspend uses SIGTSTP, which does nothing where no shell could continue us, as in a popup.
func (t *top) suspend() {
	t.screen.leave()
	_ = syscall.Kill(0, syscall.SIGTSTP)
	time.Sleep(stopWait)
	t.ended = t.screen.enter() != nil
}

func (t *top) focusChosen(ctx context.Context) {
	i := t.chosen()
	if i < 0 {
		return
	}
	agent := t.items[i].agent
	t.picked = agent.PID
	go func() {
		var remark string
		if err := Focus(agent); err != nil {
			remark = err.Error()
		}
		t.send(ctx, func() { t.remark, t.ended = remark, t.once && remark == "" })
	}()
}

// load asks the wrappers and tmux, and returns the change that shows their answers.
func (t *top) load() (show func(), err error) {
	agents, err := wrap.List()
	if err != nil {
		return func() { t.remark = err.Error() }, err
	}
	sessions, _ := tmuxSessions(agents) // Without an answer from tmux, its agents are listed ungrouped.
	return func() { t.items, t.stale = grouped(agents, sessions), true }, nil
}

// follow lists the agents again each time that something has changed.
func (t *top) follow(ctx context.Context, changed <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
			show, _ := t.load()
			t.send(ctx, show)
		}
	}
}

// readPreview reads the chosen agent's screen if the one on show is another's, or may be old.
func (t *top) readPreview(ctx context.Context) {
	i := t.chosen()
	if i < 0 || t.reading || t.layout().preview == 0 || t.previewOf == t.items[i].agent.PID && !t.stale {
		return
	}
	agent := t.items[i].agent
	t.reading, t.stale = true, false
	go func() {
		text, _ := agent.Read(0) // An agent that has just left has no screen, and is about to leave the list.
		t.send(ctx, func() {
			t.preview, t.previewOf, t.reading = text, agent.PID, false
			if t.reread = nil; agent.State == emit.Working {
				t.reread = time.After(previewEvery)
			}
		})
	}()
}

func (t *top) send(ctx context.Context, change func()) {
	select {
	case t.changes <- change:
	case <-ctx.Done():
	}
}
