package wrap

import (
	"sync"
	"time"

	"aw/wrap/internal/cast"
)

const (
	// Output is read in batches, so that a flood does not wake the monitor for each of its reads.
	batchBytes = 64 << 10
	maxBacklog = 256 << 10
	maxEntries = 8192
	// stuckAfter is how long a full backlog may hold the agent up. After that the glyph suffers instead.
	stuckAfter = 250 * time.Millisecond
)

// entry is an event whose data ends at an offset of its batch.
type entry struct {
	at   time.Time
	kind string
	end  int
}

type batch struct {
	entries []entry
	data    []byte
}

// backlog carries events from the relay to the monitor.
type backlog struct {
	mu    sync.Mutex
	batch batch
	stuck bool
	// begun is signalled by a batch's first event; full, by its reaching batchBytes; taken, by its leaving.
	begun, full, taken chan struct{}
}

func newBacklog() *backlog {
	return &backlog{begun: make(chan struct{}, 1), full: make(chan struct{}, 1), taken: make(chan struct{}, 1)}
}

func nudge(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// add copies an event in. Only output waits for room: keys are never delayed.
func (b *backlog) add(kind string, p []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	limit := 8 * maxBacklog
	if kind == cast.Output {
		limit = maxBacklog
		b.awaitRoom()
	}
	if len(b.batch.data) >= limit || len(b.batch.entries) >= 2*maxEntries {
		return
	}
	b.batch.data = append(b.batch.data, p...)
	b.batch.entries = append(b.batch.entries, entry{time.Now(), kind, len(b.batch.data)})
	if len(b.batch.entries) == 1 {
		nudge(b.begun)
	}
	if len(b.batch.data) >= batchBytes || len(b.batch.entries) >= maxEntries/2 {
		nudge(b.full)
	}
}

func (b *backlog) awaitRoom() {
	for !b.stuck && (len(b.batch.data) >= maxBacklog || len(b.batch.entries) >= maxEntries) {
		b.mu.Unlock()
		gaveUp := false
		select {
		case <-b.taken:
		case <-time.After(stuckAfter):
			gaveUp = true
		}
		b.mu.Lock()
		b.stuck = gaveUp
	}
}

// take trades the waiting events for a spent batch, and returns a time that no later event precedes.
func (b *backlog) take(spent batch) (batch, time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cap(spent.data) > 2*maxBacklog {
		spent.data = nil
	}
	taken := b.batch
	b.batch, b.stuck = batch{spent.entries[:0], spent.data[:0]}, false
	nudge(b.taken)
	return taken, time.Now()
}
