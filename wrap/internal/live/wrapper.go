// Package live runs the engine beside the relay, on the real clock. It announces what the engine finds,
// records what it is given, and answers the wrapper's socket.
//
// The relay only appends to a backlog. One goroutine, the loop, empties that into the engine. Whatever else can block
// (tmux, the log, a recording's file, a client) has a goroutine of its own, so the agent waits for none of them.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/repo"
)

// stepWithin bounds each step of leaving, and of giving the terminal back to the shell.
const stepWithin = 2 * time.Second

// Relay is what a wrapper needs of the relay. Only FollowCwd may block.
type Relay interface {
	Insert(p []byte)
	Send(p []byte) error
	Mark() uint64
	SendIfStill(p []byte, mark uint64) bool
	Unread() bool
	DiscardUnread() bool
	StalledFor() time.Duration
	Pid() int
	FollowCwd() string
}

// Config describes a run.
type Config struct {
	engine.Settings
	Catalog    *detect.Catalog
	Cols, Rows int
	// Name is the user's label for the agent, and Record a file to record to. Either may be empty.
	Name, Record string
	// Warn is told of what goes wrong at the start without keeping the agent from running.
	Warn func(error)
}

// Wrapper is one live run. It listens to the relay, and handles the requests of the socket.
// Any goroutine may call its methods. What only the loop may touch is kept in a run, which they reach through do.
type Wrapper struct {
	config engine.Config
	// name belongs to the loop once that runs.
	name     string
	backlog  *backlog
	recorder *recorder
	listener *control.Listener
	server   *control.Server
	feed     control.Feed
	viewers  viewers
	calls    chan *call
	// prompting holds a token while a prompt is being delivered, so that prompts take turns.
	prompting chan struct{}

	// longTexts are those of the last hook whose payload was cut.
	longTexts atomic.Pointer[[]string]

	// display is nil unless the wrapper is the terminal's reader.
	display *Display

	// These are set by Start.
	relay     Relay
	announcer *announcer
	origins   *origins
	place     *repo.Follower
	// moved wakes the loop when the agent's folder or branch has changed.
	moved chan struct{}
}

// New prepares a run, and fails only if it cannot record. Follow it with Start, or else with Abandon.
func New(c Config) (*Wrapper, error) {
	w := newWrapper(c)
	var err error
	if w.recorder, err = newRecorder(c.Record, w.config); err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	if w.listener, err = control.Listen(emit.Info{Name: w.name}.Clean().Name); err != nil {
		c.Warn(fmt.Errorf("hooks and aw list cannot reach this agent: %w", err))
	} else if c.Name == "" {
		w.name = w.listener.Name
	}
	return w, nil
}

func newWrapper(c Config) *Wrapper {
	w := &Wrapper{
		config: engine.Config{
			Settings: c.Settings, Catalog: c.Catalog, Cols: c.Cols, Rows: c.Rows, Start: time.Now(),
			EpisodePrefix: engine.NewEpisodePrefix(),
		},
		name: cmp.Or(c.Name, c.Agent), backlog: newBacklog(), calls: make(chan *call), prompting: make(chan struct{}, 1),
	}
	w.server = control.NewServer(w)
	return w
}

// Env returns what to add to the agent's environment. It always sets the variable, since an outer wrapper's socket is not this agent's.
func (w *Wrapper) Env() []string {
	if w.listener == nil {
		return []string{control.SocketVariable + "="}
	}
	return []string{control.SocketVariable + "=" + w.listener.Path}
}

// Start begins to follow the agent that a relay has started.
func (w *Wrapper) Start(relay Relay) {
	go w.newRun(relay).loop()
	go w.display.do(func(r *emit.Reader) { r.Run(relay.Pid()) })
	if w.listener != nil {
		w.listener.Start(w.server)
	}
}

func (w *Wrapper) newRun(relay Relay) *run {
	w.relay, w.announcer, w.origins = relay, newAnnouncer(emit.NewPane(inserter(relay.Insert))), &origins{agent: relay.Pid()}
	w.moved = make(chan struct{}, 1)
	w.place = &repo.Follower{Folder: relay.FollowCwd, Moved: func() { signal(w.moved) }}
	r := &run{Wrapper: w, now: w.config.Start}
	r.publish()
	return r
}

// inserter makes the relay's safe insertion a writer.
type inserter func(p []byte)

func (insert inserter) Write(p []byte) (int, error) {
	insert(p)
	return len(p), nil
}

// Output takes what the agent has written.
func (w *Wrapper) Output(p []byte) { w.backlog.add(engine.Output, p) }

// Input takes what the terminal has sent.
func (w *Wrapper) Input(p []byte) {
	w.backlog.add(engine.Input, p)
	w.display.input(p)
}

// Resize takes the terminal's new size.
func (w *Wrapper) Resize(cols, rows int) { w.backlog.add(engine.Resize, engine.ResizeData(cols, rows)) }

// Suspend clears the state, because the pane is about to be the shell's.
func (w *Wrapper) Suspend() {
	w.backlog.add(engine.Suspend, nil)
	_ = w.catchUpWithin(stepWithin)
	w.announcer.clear()
	finishes(stepWithin, w.announcer.flush)
	w.display.leave()
	control.Nudge()
}

// Resume has the state announced again.
func (w *Wrapper) Resume() {
	w.display.do((*emit.Reader).Return)
	w.backlog.add(engine.Resume, nil)
}

// Abandon cleans up after an agent that could not be started.
func (w *Wrapper) Abandon() {
	w.closeListener()
	_ = w.recorder.close() // The failure to start is what matters.
}

// Finish announces what remains of the agent, and tells its clients. The signal is 0 if none ended it.
func (w *Wrapper) Finish(code int, signal syscall.Signal) {
	w.closeListener()
	var exitErr error
	caughtUp := finishes(stepWithin, func() { exitErr = w.do(stepWithin, func(r *run) { r.exit(code, signal) }) }) && exitErr == nil
	if !caughtUp {
		w.announcer.clear()
	}
	err := w.recorder.close()
	if err == nil && w.recorder != nil && !caughtUp {
		err = errors.New("its end is missing, because aw had fallen behind")
	}
	if err != nil {
		w.relay.Insert(fmt.Appendf(nil, "aw: the recording is incomplete: %v\r\n", err))
	}
	var leaving sync.WaitGroup
	leaving.Go(func() { finishes(stepWithin, w.announcer.close) })
	leaving.Go(w.display.leave)
	leaving.Go(func() { finishes(stepWithin/2, w.server.Drain) })
	leaving.Wait()
}

func (w *Wrapper) closeListener() {
	if w.listener != nil {
		w.listener.Close()
	}
}

// finishes says whether work ends in time. If not, the work goes on by itself.
func finishes(within time.Duration, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-time.After(within):
		return false
	}
}
