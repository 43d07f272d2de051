// Package tty finds a terminal and writes to it, and tells about processes: their parents, start times and terminals.
package tty

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// ErrNoTerminal says that neither this process nor an ancestor has a terminal.
var ErrNoTerminal = errors.New("no terminal to write to")

// ErrStalled says that a terminal did not take a write in time.
var ErrStalled = errors.New("the terminal has stopped reading")

const (
	// writeLimit is how long a terminal may take to accept a write.
	writeLimit = time.Second
	// queueLimit is how long a write waits for other output to be read first.
	queueLimit = 50 * time.Millisecond
)

// Terminal is a tty whose writes end within a limit.
type Terminal struct {
	file *os.File
}

// Find opens the controlling terminal, or else the nearest ancestor's.
func Find() (*Terminal, error) {
	if tty, err := Open("/dev/tty"); err == nil {
		return tty, nil
	}
	for p := range Ancestry(os.Getppid()) {
		if p.Terminal == 0 {
			continue
		}
		if tty, err := Open(devicePath(p.Terminal)); err == nil {
			return tty, nil
		}
	}
	return nil, ErrNoTerminal
}

func devicePath(number uint64) string {
	for _, pattern := range []string{"/dev/pts/*", "/dev/tty?*"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if DeviceNumber(path) == number {
				return path
			}
		}
	}
	return ""
}

// DeviceNumber returns the number of a character device, or 0 for anything else.
func DeviceNumber(path string) uint64 {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR {
		return 0
	}
	return uint64(stat.Rdev) //nolint:unconvert // An int32 on macOS.
}

// Open opens the terminal at a path for writing.
func Open(path string) (*Terminal, error) {
	// Opening must not wait for a carrier, but writing must block: only then
	// does Linux keep another writer's bytes out of the middle of ours.
	fd, err := unix.Open(path, unix.O_WRONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(fd, false); err != nil {
		_ = unix.Close(fd)
		return nil, err
	}
	return &Terminal{os.NewFile(uintptr(fd), path)}, nil
}

// HasRoom waits until the terminal would accept a write. It uses select, since macOS cannot poll a tty.
func (t *Terminal) HasRoom(limit time.Duration) bool {
	fd := int(t.file.Fd())
	if fd >= unix.FD_SETSIZE {
		return true
	}
	for deadline := time.Now().Add(limit); ; {
		var writable unix.FdSet
		writable.Set(fd)
		left := unix.NsecToTimeval(max(time.Until(deadline), 0).Nanoseconds())
		if n, err := unix.Select(fd+1, nil, &writable, nil, &left); !errors.Is(err, unix.EINTR) {
			return n != 0
		}
	}
}

// Write writes whole sequences. It does not begin one while the terminal is full, so that giving up rarely leaves half of one.
func (t *Terminal) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		piece := firstPiece(p[written:], unbrokenWrite)
		if err = t.writePiece(piece); err == nil {
			written += len(piece)
		}
	}
	return written, err
}

// firstPiece returns as many whole sequences as fit in the limit, and at least one.
// A set ends with BEL. Passthrough has BELs inside it, and always comes last.
func firstPiece(data []byte, limit int) []byte {
	if len(data) <= limit {
		return data
	}
	sets, _, _ := bytes.Cut(data, []byte("\x1bP"))
	end := bytes.LastIndexByte(sets[:min(limit, len(sets))], '\a')
	if end < 0 {
		end = bytes.IndexByte(sets, '\a')
	}
	if end < 0 {
		return data
	}
	return data[:end+1]
}

func (t *Terminal) writePiece(piece []byte) error {
	if !t.HasRoom(writeLimit) {
		return ErrStalled
	}
	t.waitForEmptyQueue()
	done := make(chan error, 1)
	go func() {
		_, err := t.file.Write(piece)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(writeLimit):
		return ErrStalled
	}
}

// waitForEmptyQueue matters on macOS, where another process may be asleep in the middle of a write for as long
// as output is queued. A terminal that never catches up is written to all the same.
func (t *Terminal) waitForEmptyQueue() {
	for deadline := time.Now().Add(queueLimit); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if queued, err := unix.IoctlGetInt(int(t.file.Fd()), unix.TIOCOUTQ); err != nil || queued == 0 {
			return
		}
	}
}

// Close releases the terminal.
func (t *Terminal) Close() error { return t.file.Close() }

// TryLock takes a lock on the terminal that lasts until Close, and fails only if another process has it.
func (t *Terminal) TryLock() bool {
	return !errors.Is(unix.Flock(int(t.file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
