package live

import (
	"sync"

	"aw/emit"
	"aw/wrap/internal/journal"
)

// maxPending is how many states, and how many lines of the log, may wait. Beyond that the oldest give way.
const maxPending = 32

// pane is the part of emit.Pane that an announcer uses.
type pane interface {
	Announce(emit.Info) error
	Set(...emit.Var) error
	Close() error
}

// announcer writes to the pane and to the log, either of which may block, on a goroutine of its own.
type announcer struct {
	pane  pane
	wake  chan struct{}
	mu    sync.Mutex
	queue announcements
}

// announcements is what waits to be written. Each sort has a place of its own, so that none can push out another.
type announcements struct {
	// states each say all there is to say of the pane, so a later one makes up for an earlier one that is dropped.
	states     []func() error
	focusToken string
	entries    []journal.Entry
	// flushes are closed once all the rest is written.
	flushes []chan struct{}
}

func newAnnouncer(pane pane) *announcer {
	a := &announcer{pane: pane, wake: make(chan struct{}, 1)}
	go func() {
		for range a.wake {
			a.mu.Lock()
			queue := a.queue
			a.queue = announcements{}
			a.mu.Unlock()
			a.write(queue)
		}
	}()
	return a
}

// write drops its errors, since a pane that cannot be written to has nobody to tell.
func (a *announcer) write(queue announcements) {
	for _, state := range queue.states {
		journal.Guard("announcer", func() { _ = state() })
	}
	if queue.focusToken != "" {
		journal.Guard("announcer", func() { _ = a.pane.Set(emit.Var{Name: "aw_focus", Value: queue.focusToken}) })
	}
	for _, entry := range queue.entries {
		journal.Log(entry)
	}
	for _, flush := range queue.flushes {
		close(flush)
	}
}

func (a *announcer) add(edit func(*announcements)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	edit(&a.queue)
	signal(a.wake)
}

func appendBounded[T any](queue []T, item T) []T {
	return append(queue[max(0, len(queue)-maxPending+1):], item)
}

func (a *announcer) addState(write func() error) {
	a.add(func(q *announcements) { q.states = appendBounded(q.states, write) })
}

func (a *announcer) announce(info emit.Info) {
	a.addState(func() error { return a.pane.Announce(info) })
}

func (a *announcer) set(vars ...emit.Var) { a.addState(func() error { return a.pane.Set(vars...) }) }

func (a *announcer) clear() { a.set(emit.Var{Name: "aw_state"}) }

func (a *announcer) focus(token string) { a.add(func(q *announcements) { q.focusToken = token }) }

func (a *announcer) log(entry journal.Entry) {
	a.add(func(q *announcements) { q.entries = appendBounded(q.entries, entry) })
}

// flush waits until all that was queued is written.
func (a *announcer) flush() {
	written := make(chan struct{})
	a.add(func(q *announcements) { q.flushes = append(q.flushes, written) })
	<-written
}

func (a *announcer) close() {
	a.flush()
	journal.Guard("announcer", func() { _ = a.pane.Close() })
}
