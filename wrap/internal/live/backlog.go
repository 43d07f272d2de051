package live

import (
	"iter"
	"strconv"
	"sync"
	"time"

	"aw/wrap/internal/engine"
)

const (
	// batchBytes of output wake the loop at once. Less is gathered, so that a flood does not wake it for each read.
	batchBytes = 64 << 10
	// maxOutput and maxEntries are the sizes at which output has to wait for the loop.
	maxOutput  = 256 << 10
	maxEntries = 8192
	// maxBacklog leaves room beyond that for the events that never wait: keys and reports.
	maxBacklog = 2 << 20
	// stuckAfter is how long a full backlog may hold the agent up. After that, output passes unread.
	stuckAfter = 250 * time.Millisecond
)

// batch holds events with their data end to end, so that adding one allocates nothing.
type batch struct {
	entries []entry
	data    []byte
}

type entry struct {
	at   time.Time
	kind engine.Kind
	// end is where its data ends in the batch's.
	end int
}

func (b *batch) add(kind engine.Kind, p []byte) {
	b.data = append(b.data, p...)
	b.entries = append(b.entries, entry{time.Now(), kind, len(b.data)})
}

func (b batch) events() iter.Seq[engine.Event] {
	return func(yield func(engine.Event) bool) {
		start := 0
		for _, e := range b.entries {
			if !yield(engine.Event{At: e.at, Kind: e.kind, Data: b.data[start:e.end]}) {
				return
			}
			start = e.end
		}
	}
}

// backlog carries events to the loop, in the order in which they happened.
type backlog struct {
	mu    sync.Mutex
	batch batch
	stuck bool
	// lost counts the bytes that the batch had no room for.
	lost int

	// begun is signalled by a batch's first event.
	begun chan struct{}
	// urgent is signalled when the batch should wait for no more.
	urgent chan struct{}
	// taken is signalled when the loop has taken a batch.
	taken chan struct{}
}

func newBacklog() *backlog {
	return &backlog{begun: make(chan struct{}, 1), urgent: make(chan struct{}, 1), taken: make(chan struct{}, 1)}
}

// signal never blocks: a signal that is already pending will do.
func signal(pending chan<- struct{}) {
	select {
	case pending <- struct{}{}:
	default:
	}
}

// add copies an event in, and says whether there was room. Only output waits for room, so keys are never delayed.
func (b *backlog) add(kind engine.Kind, p []byte) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if kind == engine.Output && !b.awaitRoom() || len(p) > 0 && b.exceeds(maxBacklog, 2*maxEntries) {
		b.lost += len(p)
		return false
	}
	if b.batch.add(kind, p); len(b.batch.entries) == 1 {
		signal(b.begun)
	}
	if b.exceeds(batchBytes, maxEntries/2) {
		signal(b.urgent)
	}
	return true
}

func (b *backlog) exceeds(bytes, entries int) bool {
	return len(b.batch.data) >= bytes || len(b.batch.entries) >= entries
}

// awaitRoom says whether there is room for output. Once it has waited in vain, it waits no more until the next batch.
func (b *backlog) awaitRoom() bool {
	for b.exceeds(maxOutput, maxEntries) {
		if b.stuck {
			return false
		}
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
	return true
}

// take trades the waiting events for a spent batch, and returns a time that no later event precedes.
func (b *backlog) take(spent batch) (batch, time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.lost > 0 {
		b.batch.add(engine.Lost, []byte(strconv.Itoa(b.lost)))
	}
	if cap(spent.data) > 2*maxOutput {
		spent.data = nil
	}
	taken := b.batch
	b.batch, b.stuck, b.lost = batch{spent.entries[:0], spent.data[:0]}, false, 0
	signal(b.taken)
	return taken, time.Now()
}
