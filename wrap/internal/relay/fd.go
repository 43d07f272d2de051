package relay

import (
	"errors"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The relay works on bare descriptors: os.File would put them on Go's poller, which is slower,
// and would need O_NONBLOCK on a terminal that is shared with the user's shell.

const (
	noFD    = -1
	forever = time.Duration(-1)
)

type direction bool

const (
	toRead  direction = false
	toWrite direction = true
)

// retryable reports an error that only says to try again.
func retryable(err error) bool {
	return err != nil && (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR))
}

// writeAll writes all of p, also to a descriptor that was inherited non-blocking.
func writeAll(fd int, p []byte) error {
	for len(p) > 0 {
		n, err := unix.Write(fd, p)
		switch {
		case retryable(err):
			waitFor(fd, toWrite, noFD, forever)
		case err != nil:
			return err
		default:
			p = p[n:]
		}
	}
	return nil
}

// fdWriter is writeAll as an io.Writer.
type fdWriter int

func (fd fdWriter) Write(p []byte) (int, error) {
	if err := writeAll(int(fd), p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// pipe returns the two ends of a blocking pipe that no child inherits.
func pipe() (read, write int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := unix.Pipe(ends[:]); err != nil {
		return noFD, noFD, err
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	// Numbers are given out from the lowest, and the pipes come last, so this check covers the PTY too.
	if ends[1] > maxWaitableFD {
		return noFD, noFD, unix.EMFILE
	}
	return ends[0], ends[1], nil
}

// waker is a pipe that interrupts a loop in waitFor.
type waker struct {
	read, write int
	pending     atomic.Bool
}

func newWaker() (*waker, error) {
	read, write, err := pipe()
	return &waker{read: read, write: write}, err
}

// wake never blocks, because the pipe holds one byte at most.
func (w *waker) wake() {
	if !w.pending.Swap(true) {
		_ = writeAll(w.write, []byte{0})
	}
}

// woken reports whether wake was called since the last call. If not, it costs no system call.
func (w *waker) woken() bool {
	if !w.pending.Load() {
		return false
	}
	var one [1]byte
	for {
		if _, err := unix.Read(w.read, one[:]); !retryable(err) {
			break
		}
	}
	w.pending.Store(false)
	return true
}
