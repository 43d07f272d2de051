package relay

import (
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// maxSent bounds what waits for an agent that is not reading.
	maxSent = 4 << 20
	// keyGap is the silence after which the start of a sequence is taken for a whole key, such as Esc.
	keyGap = 500 * time.Millisecond
	// inputSize is the most that a terminal's line discipline hands over at once.
	inputSize = 4 << 10
)

// input carries the terminal's bytes to the agent. Its loop is the only writer there,
// so an agent that stops reading holds up nothing else.
type input struct {
	terminal, master int
	bell             *bell
	sends            queue
	hooks            inputHooks
	// listening is off while the keyboard is the shell's.
	listening atomic.Bool

	// These belong to the loop.
	scanner inputScanner
	buffer  []byte
	// typedAhead came before the loop began, and unsent is its end, for which the PTY had no room.
	typedAhead, unsent []byte
}

type inputHooks struct {
	read   func(p []byte)
	broken func()
}

func newInput(terminal, master int, hooks inputHooks) (*input, error) {
	bell, err := newBell()
	return &input{
		terminal: terminal, master: master, bell: bell, hooks: hooks,
		sends: queue{limit: maxSent}, buffer: make([]byte, inputSize),
	}, err
}

func (in *input) send(p []byte) bool {
	defer in.bell.ring()
	return in.sends.offer(p)
}

func (in *input) listen(on bool) {
	in.listening.Store(on)
	in.bell.ring()
}

func (in *input) loop() {
	if len(in.typedAhead) > 0 {
		in.hooks.read(in.typedAhead)
		in.scanner.scan(in.typedAhead)
		_ = writeAll(in.master, in.unsent)
	}
	for {
		source, timeout := noFD, forever
		if in.listening.Load() {
			source = in.terminal
		}
		if in.scanner.midKey() {
			timeout = keyGap
		}
		ready, timedOut := waitFor(source, toRead, in.bell.read, timeout)
		in.bell.heard()
		if timedOut {
			in.scanner.endKey()
		}
		var p []byte
		if ready && in.listening.Load() {
			p = in.read()
		}
		// A failed write means that the agent's terminal is gone, which its exit will report.
		_ = writeAll(in.master, in.sends.splice(&in.scanner, p))
	}
}

func (in *input) read() []byte {
	n, err := unix.Read(in.terminal, in.buffer)
	switch {
	case n > 0:
		in.hooks.read(in.buffer[:n])
		return in.buffer[:n]
	case busy(err):
	case err == nil && isCanonical(in.terminal):
		// Ctrl-D, on a terminal that someone else has made cooked.
	default:
		in.listening.Store(false)
		in.hooks.broken()
	}
	return nil
}
