// Package tty finds a terminal and writes to it, and tells about processes: their parents, start times and terminals.
package tty

import (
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

// writeLimit is how long a terminal may take to accept a write.
const writeLimit = time.Second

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

// DeviceNumber is 0 for anything but a character device.
func DeviceNumber(path string) uint64 {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR {
		return 0
	}
	return uint64(stat.Rdev) //nolint:unconvert // An int32 on macOS.
}

func Open(path string) (*Terminal, error) {
	// Opening must not wait for a carrier, but writing must block: only then
	// does the kernel keep another writer's bytes out of the middle of ours.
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

// Write does not begin while the terminal is full, so that giving up rarely leaves half a sequence.
func (t *Terminal) Write(p []byte) (int, error) {
	if !t.HasRoom(writeLimit) {
		return 0, ErrStalled
	}
	written := make(chan error, 1)
	go func() {
		_, err := t.file.Write(p)
		written <- err
	}()
	select {
	case err := <-written:
		if err != nil {
			return 0, err
		}
		return len(p), nil
	case <-time.After(writeLimit):
		return 0, ErrStalled
	}
}

func (t *Terminal) Close() error { return t.file.Close() }

// TryLock takes a lock on the terminal that lasts until Close, and fails only if another process has it.
func (t *Terminal) TryLock() bool {
	return !errors.Is(unix.Flock(int(t.file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
