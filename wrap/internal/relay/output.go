package relay

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	bufferSize = 32 << 10
	// floodSize is the size of a read that suggests that more output is right behind it.
	floodSize = 1 << 10
	// maxInserted bounds what waits for the terminal. The newest is kept, because it tells the present state.
	maxInserted = 256 << 10
	// maxDrained is more than a PTY holds. Output beyond it is not the agent's but a lingering child's.
	maxDrained = 256 << 10
)

var processStart = time.Now()

// output copies the agent's bytes to the terminal. Its loop is the only writer there,
// so a terminal that stops reading holds up nothing else.
type output struct {
	master, terminal int
	waker            *waker
	// writingSince is how long after processStart the write that is in progress began, or 0.
	writingSince atomic.Int64
	inserts      queue
	hooks        outputHooks
	traffic      *traffic

	mu    sync.Mutex
	tasks []func()

	// These belong to the loop.
	follower Follower
	// begun is set once the agent has written something.
	begun   bool
	scanner outputScanner
	buffer  []byte
	// closed is set when the PTY has nothing more to give.
	closed bool
	// discarding is set once the agent has ended. The PTY must still be read, because on macOS the leader's exit
	// waits for that, but what the agent's children write is no longer for the terminal.
	discarding bool
}

type outputHooks struct {
	// scanned runs before the terminal can see the bytes, and so before it can reply to them.
	scanned func(toAnswer int, asked queries, lasting lastingModes)
	written func(p []byte)
	broken  func()
}

func newOutput(master, terminal int, traffic *traffic, hooks outputHooks) (*output, error) {
	waker, err := newWaker()
	return &output{
		master: master, terminal: terminal, waker: waker, traffic: traffic, hooks: hooks,
		inserts: queue{limit: maxInserted}, buffer: make([]byte, bufferSize),
	}, err
}

func (o *output) insert(p []byte) {
	o.inserts.push(p)
	o.waker.wake()
}

// do runs a task in the loop, and closes the channel after it.
func (o *output) do(task func()) <-chan struct{} {
	done := make(chan struct{})
	o.mu.Lock()
	o.tasks = append(o.tasks, task, func() { close(done) })
	o.mu.Unlock()
	o.waker.wake()
	return done
}

func (o *output) loop() {
	for {
		source := o.master
		if o.closed {
			source = noFD
		}
		if ready, _ := waitFor(source, toRead, o.waker.read, forever); ready {
			o.copyWaiting()
		}
		if o.waker.woken() {
			o.runTasks()
		}
	}
}

func (o *output) runTasks() {
	o.mu.Lock()
	tasks := o.tasks
	o.tasks = nil
	o.mu.Unlock()
	for _, task := range tasks {
		task()
	}
	o.write(o.inserts.splice(&o.scanner, nil))
}

// copyWaiting passes on what the agent has written, without waiting for more, and returns how much that was.
func (o *output) copyWaiting() int {
	o.traffic.begun.Add(1)
	defer o.traffic.ended.Add(1)
	n := o.read()
	if n == 0 || o.discarding {
		return 0
	}
	p := o.buffer[:n]
	if !o.begun && o.follower != nil {
		o.follower.Starting()
	}
	spliced := o.follow(o.inserts.splice(&o.scanner, p))
	o.hooks.scanned(o.scanner.queries, o.scanner.asked, o.scanner.modes.lastingModes)
	o.begun, o.scanner.queries, o.scanner.asked = true, 0, queries{}
	o.write(spliced)
	o.hooks.written(p)
	return n
}

// read gathers a flood, which a PTY hands over in small pieces, into one write. A small read returns at once.
func (o *output) read() (total int) {
	for total < len(o.buffer) {
		n, err := unix.Read(o.master, o.buffer[total:])
		if n <= 0 {
			o.closed = !retryable(err)
			break
		}
		if total += n; total < floodSize {
			break
		}
	}
	return total
}

// drain passes on the last output of an agent that has stopped or ended.
func (o *output) drain() {
	for total := 0; total < maxDrained && !o.closed; {
		n := o.copyWaiting()
		if n == 0 {
			return
		}
		total += n
	}
}

// flush writes what is queued even if the agent left a sequence open, since it will not close it now.
func (o *output) flush() {
	o.force(o.inserts.take())
}

// undoModes gives the terminal back the modes that a crashed agent left changed.
func (o *output) undoModes() {
	o.force(o.scanner.modes.undo())
}

// force writes p now, after ending any sequence that the agent has left open.
func (o *output) force(p []byte) {
	if len(p) == 0 {
		return
	}
	if !o.scanner.safe() {
		p = append([]byte(abortSequence), p...)
		o.scanner.scan([]byte(abortSequence))
		o.scanner.heard = nil
	}
	o.write(p)
}

func (o *output) write(p []byte) {
	o.writingSince.Store(int64(time.Since(processStart)))
	defer o.writingSince.Store(0)
	if writeAll(o.terminal, p) != nil {
		o.hooks.broken()
	}
}
