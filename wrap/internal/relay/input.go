package relay

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// maxSent bounds what waits for an agent that is not reading.
	maxSent = 4 << 20
	// keyGap is the silence after which the start of a sequence is taken for a whole key, such as Esc.
	keyGap = 500 * time.Millisecond
	// pasteGap is the silence after which a paste is taken to have lost its end, as when a link drops.
	pasteGap = 2 * time.Second
	// inputSize is the most that a terminal's line discipline hands over at once.
	inputSize = 4 << 10
)

// input copies the terminal's bytes to the agent. Its loop is the only writer there,
// so an agent that stops reading holds up nothing else.
type input struct {
	terminal int
	pty      agentPTY
	waker    *waker
	sends    queue
	sieve    sieve
	hooks    inputHooks
	traffic  *traffic
	// listening is off while the keyboard is the shell's.
	listening atomic.Bool

	// writing is held during each write to the PTY, and guards the fields below it.
	writing sync.Mutex
	// These say what has been written to the PTY since it was last seen to be empty.
	wroteKeys, wroteSends bool
	// midKey says that the last write ended inside a key or a paste.
	midKey bool

	// These belong to the loop.
	scanner inputScanner
	buffer  []byte
	// typedAhead came before the loop began. unsent is the end of it, for which the PTY had no room.
	typedAhead, unsent []byte
}

type inputHooks struct {
	read    func(p []byte)
	replied func(reply []byte)
	broken  func()
}

func newInput(terminal int, pty agentPTY, traffic *traffic, hooks inputHooks) (*input, error) {
	waker, err := newWaker()
	return &input{
		terminal: terminal, pty: pty, waker: waker, traffic: traffic, hooks: hooks, wroteKeys: true, // Keys may be typed ahead.
		sends: queue{limit: maxSent}, buffer: make([]byte, inputSize),
	}, err
}

func (in *input) send(p []byte) bool {
	defer in.waker.wake()
	return in.sends.offer(p)
}

func (in *input) listen(on bool) {
	in.listening.Store(on)
	in.waker.wake()
}

func (in *input) loop() {
	if len(in.typedAhead) > 0 {
		in.hooks.read(in.typedAhead)
		in.scanner.scan(in.typedAhead)
		_ = writeAll(in.pty.master, in.unsent)
	}
	for {
		source, timeout := noFD, forever
		if in.listening.Load() {
			source = in.terminal
		}
		if patience, holding := in.sieve.patience(); holding {
			timeout = patience
		} else if in.scanner.pasting {
			timeout = pasteGap
		} else if in.scanner.midKey() {
			timeout = keyGap
		}
		ready, timedOut := waitFor(source, toRead, in.waker.read, timeout)
		in.waker.woken()
		in.traffic.begun.Add(1)
		var keys []byte
		if timedOut {
			in.scanner.reset()
			keys = in.sieve.release()
		}
		if ready && in.listening.Load() {
			keys = in.read()
		}
		if len(keys) > 0 {
			in.hooks.read(keys)
		}
		in.write(keys)
		in.traffic.ended.Add(1)
	}
}

func (in *input) read() []byte {
	n, err := unix.Read(in.terminal, in.buffer)
	switch {
	case n > 0:
		keys, replies := in.sieve.sift(in.buffer[:n], time.Now())
		for _, reply := range replies {
			in.hooks.replied(reply)
		}
		return keys
	case retryable(err):
	case err == nil && isCanonical(in.terminal) && connected(stdout):
		// This was Ctrl-D, on a terminal that someone else has made cooked.
	default:
		in.listening.Store(false)
		in.hooks.broken()
	}
	return nil
}

// write passes the keys on, with what has been sent at their first safe point.
func (in *input) write(keys []byte) {
	in.writing.Lock()
	defer in.writing.Unlock()
	all := in.sends.splice(&in.scanner, keys)
	if len(all) > len(keys) {
		in.forgetWhatWasRead()
		in.wroteSends = true
	}
	in.wroteKeys, in.midKey = in.wroteKeys || len(keys) > 0, !in.scanner.safe()
	// A failed write means that the agent's terminal is gone, which its exit will report.
	_ = writeAll(in.pty.master, all)
}

func (in *input) forgetWhatWasRead() {
	if !in.pty.hasInput() {
		in.wroteKeys, in.wroteSends = false, false
	}
}

func (in *input) unread() bool {
	if !in.writing.TryLock() {
		return true
	}
	defer in.writing.Unlock()
	in.forgetWhatWasRead()
	return in.wroteSends || !in.sends.empty()
}

func (in *input) discardUnread() bool {
	queued := len(in.sends.take()) > 0
	if !in.writing.TryLock() {
		return false
	}
	defer in.writing.Unlock()
	if in.forgetWhatWasRead(); !in.wroteSends {
		return queued
	}
	// A PTY can only be emptied whole, and the user's keys must not be lost.
	return !in.wroteKeys && discardInput(in.pty.slave) == nil
}
