package tmux

import (
	"os"

	"golang.org/x/sys/unix"

	"aw/emit/internal/tty"
)

// role is a task that one process at a time does for an inbox. It is the name of a file there, which that process keeps locked.
// The locks are fcntl's, because those can be tested without taking them. A process must not test a role that it has.
type role string

const (
	// The ringer asks tmux to start a publisher.
	ringer role = "ringer"
	// The publisher empties the inbox.
	publisher role = "publisher"
	// The retrier rings again for as long as letters are left over.
	retrier role = "retrier"
)

// isFilled says that another process has the role and is running. One that has been stopped holds nobody up.
func (b inbox) isFilled(r role) bool {
	file, err := os.Open(b.path(string(r)))
	if err != nil {
		return false
	}
	defer file.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	if unix.FcntlFlock(file.Fd(), unix.F_GETLK, &lock) != nil || lock.Type == unix.F_UNLCK {
		return false
	}
	holder, err := tty.ReadProcess(int(lock.Pid))
	return err == nil && !holder.Stopped
}

// fill runs work in a role, unless another process has that role. It says whether it did.
func (b inbox) fill(r role, work func()) bool {
	path := b.path(string(r))
	for range 2 {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			break
		}
		if unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}) == nil {
			defer file.Close()
			break
		}
		if _ = file.Close(); b.isFilled(r) {
			return false
		}
		// A stopped holder keeps its lock, on a file that nobody looks at any more.
		_ = os.Remove(path)
	}
	// Roles only save work, so it goes ahead where there are no locks.
	work()
	return true
}
