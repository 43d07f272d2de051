package live

import (
	"errors"
	"runtime/debug"
	"sync/atomic"
	"time"

	"aw/emit"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/journal"
)

const (
	// gatherFor is how long events may wait for more to join them.
	gatherFor = 20 * time.Millisecond
	// longestSleep bounds a timer, whose clock stops while a laptop sleeps. A limit's reset does not wait for that.
	longestSleep = 15 * time.Second
	// batchTime is how long the engine may spend on one batch before it skips the rest of that batch's frames.
	batchTime = 250 * time.Millisecond
	// heldUpAfter is how late the loop, or a write to the terminal, must be for the agent's silence to mean nothing.
	heldUpAfter = 300 * time.Millisecond
	// After floodBytes of output and a pause of floodPause, memory goes back to the system.
	floodBytes = 4 << 20
	floodPause = 300 * time.Millisecond
)

var errBusy = errors.New("its wrapper is too busy to answer; try again")

// call is work that another goroutine wants done in the loop.
type call struct {
	work func(*run)
	// claimed is set by the loop as it starts the work, or by the caller as it gives up. Only the first of them counts.
	claimed atomic.Bool
	ok      chan bool
}

// do has the loop do some work, once it has caught up. If the loop does not start on it in time,
// do returns errBusy and the work is never done.
func (w *Wrapper) do(within time.Duration, work func(*run)) error {
	c, timeout := &call{work: work, ok: make(chan bool, 1)}, time.After(within)
	for calls := w.calls; ; {
		select {
		case calls <- c:
			calls = nil
		case ok := <-c.ok:
			if !ok {
				return journal.ErrFault
			}
			return nil
		case <-timeout:
			if !c.claimed.Swap(true) {
				return errBusy
			}
		}
	}
}

// catchUpWithin waits until the loop has applied every event so far, and published the status.
func (w *Wrapper) catchUpWithin(limit time.Duration) error { return w.do(limit, func(*run) {}) }

func (r *run) loop() {
	r.guard(r.startEngine)
	timer := time.NewTimer(longestSleep)
	for {
		var c *call
		r.guard(func() { c = r.sleep(timer) })
		r.guard(r.catchUp)
		r.guard(r.publish)
		if c == nil || len(r.batch.entries) > 0 { // A viewer's own call changes nothing, and must not wake it again.
			r.viewers.tell()
		}
		if c != nil && !c.claimed.Swap(true) {
			c.ok <- r.guard(func() {
				c.work(r)
				r.publish()
			})
		}
	}
}

// sleep returns when there is something to do, with the call if that is it.
func (r *run) sleep(timer *time.Timer) (c *call) {
	timer.Stop()
	if due := r.deadline(); !due.IsZero() {
		span := max(min(time.Until(due), longestSleep), 0)
		timer.Reset(span)
		// A wrapper that was stopped, or whose machine was paused, wakes late.
		defer func(wakeAt time.Time) { r.overslept = time.Since(wakeAt) > heldUpAfter }(time.Now().Add(span))
	}
	select {
	case <-r.backlog.begun:
		timer.Reset(gatherFor)
		select {
		case <-r.backlog.urgent:
		case c = <-r.calls:
		case <-timer.C:
		}
	case c = <-r.calls:
	case <-r.moved:
	case <-timer.C:
	}
	return c
}

func (r *run) deadline() time.Time {
	if !r.isReading() {
		return time.Time{}
	}
	due := r.engine.Deadline()
	if r.heldUp { // If the agent has nothing more to say, no event tells of the end of the stall.
		due = engine.Earliest(due, r.now.Add(time.Second))
	}
	for _, other := range []time.Time{r.repeatAt, r.lookAt, r.freeMemoryAt, r.turnDueBy} {
		due = engine.Earliest(due, other)
	}
	return due
}

// guard does some work that may panic. The engine may then be in any state, so it starts afresh.
func (r *run) guard(work func()) (ok bool) {
	if ok = journal.Guard("engine", work); ok || !r.isReading() {
		return ok
	}
	r.faults++
	fault := engine.Event{At: r.now, Kind: engine.Fault}
	r.recorder.write(fault)
	if !journal.Guard("engine", func() { r.engine.Apply(fault) }) { // The last state must not stand for ever.
		r.faults, r.current.State = maxFaults, emit.Unknown
		r.announcer.announce(r.current)
		r.display.show(r.current)
	}
	return false
}

// catchUp applies all that the backlog holds, and lets time pass up to the present.
func (r *run) catchUp() {
	var present time.Time
	r.batch, present = r.backlog.take(r.batch)
	stalled := r.relay.StalledFor() > heldUpAfter
	if (stalled || r.overslept) && !r.heldUp && !r.suspended {
		r.apply(engine.Event{At: r.now, Kind: engine.HeldUp})
	}
	skipping := false
	for event := range r.batch.events() {
		r.apply(event)
		// A costly rule can make each frame take longer than the agent took to draw it, and the backlog would only grow.
		if !skipping && time.Since(present) > batchTime {
			skipping = true
			r.apply(engine.Event{At: event.At, Kind: engine.Skip, Data: []byte(present.Sub(event.At).String())})
		}
	}
	if r.overslept = false; r.heldUp && !stalled {
		r.apply(engine.Event{At: present, Kind: engine.Released})
	}
	r.advance(present)
	r.freeMemory(len(r.batch.data))
}

// advance does all that falls due up to now.
func (r *run) advance(now time.Time) {
	if r.now = now; r.isReading() {
		r.engine.Advance(now)
	}
	if !r.now.Before(r.turnDueBy) {
		r.turnDueBy = time.Time{}
	}
	if !r.lookAt.IsZero() && !r.now.Before(r.lookAt) {
		r.lookAt = time.Time{}
		r.place.Look(0)
	}
	r.relabel()
	if !r.repeatAt.IsZero() && !r.now.Before(r.repeatAt) {
		r.repeatAt = time.Time{}
		r.announce()
	}
}

// freeMemory gives memory back once a flood has ended.
func (r *run) freeMemory(bytesRead int) {
	switch r.bytesSinceFree += bytesRead; {
	case r.bytesSinceFree >= floodBytes && bytesRead > 0:
		r.freeMemoryAt = r.now.Add(floodPause)
	case !r.freeMemoryAt.IsZero() && !r.now.Before(r.freeMemoryAt):
		r.bytesSinceFree, r.freeMemoryAt = 0, time.Time{}
		debug.FreeOSMemory()
	}
}
