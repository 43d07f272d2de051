package emit

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// ErrNoTerminal says that neither this process nor an ancestor has a terminal.
var ErrNoTerminal = errors.New("no terminal to write to")

var errStalled = errors.New("the terminal has stopped reading")

// writeLimit is how long a terminal may take to accept a write.
const writeLimit = time.Second

// maxAncestors ends the walk even if process ids are reused while it runs.
const maxAncestors = 64

// process is what the system tells about one; tty is its terminal's device number, or 0.
type process struct {
	pid, parent, uid int
	tty              uint64
}

// ancestry yields a process, then its parent, and so on.
func ancestry(pid int) iter.Seq[process] {
	return func(yield func(process) bool) {
		for range maxAncestors {
			p, err := readProcess(pid)
			if err != nil || !yield(p) || p.parent <= 0 {
				return
			}
			pid = p.parent
		}
	}
}

func ended(pid int) bool { return errors.Is(unix.Kill(pid, 0), unix.ESRCH) }

// terminal is a tty whose writes end within a limit.
type terminal struct {
	file *os.File
}

// findTerminal opens the controlling terminal, or else the nearest ancestor's.
func findTerminal() (*terminal, error) {
	if tty, err := openTerminal("/dev/tty"); err == nil {
		return tty, nil
	}
	for p := range ancestry(os.Getppid()) {
		if p.tty == 0 {
			continue
		}
		if tty, err := openTerminal(devicePath(p.tty)); err == nil {
			return tty, nil
		}
	}
	return nil, ErrNoTerminal
}

func devicePath(number uint64) string {
	for _, pattern := range []string{"/dev/pts/*", "/dev/tty?*"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if deviceNumber(path) == number {
				return path
			}
		}
	}
	return ""
}

// deviceNumber is 0 for anything but a character device.
func deviceNumber(path string) uint64 {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR {
		return 0
	}
	return uint64(stat.Rdev) //nolint:unconvert // An int32 on macOS.
}

func openTerminal(path string) (*terminal, error) {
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
	return &terminal{os.NewFile(uintptr(fd), path)}, nil
}

// hasRoom waits until the terminal would accept a write. It uses select, since macOS cannot poll a tty.
func (t *terminal) hasRoom(limit time.Duration) bool {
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
func (t *terminal) Write(p []byte) (int, error) {
	if !t.hasRoom(writeLimit) {
		return 0, errStalled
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
		return 0, errStalled
	}
}

func (t *terminal) Close() error { return t.file.Close() }
