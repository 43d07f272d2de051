package relay

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// checkRoomForTasks fails unless n more threads or processes could start now. It tries it with children that exit
// at once, since each counts against every limit, the user's or a cgroup's, until it is reaped.
func checkRoomForTasks(n int) error {
	for range n {
		child, errno := forkAndExit()
		if errno == unix.EAGAIN {
			return errno
		}
		if errno != 0 {
			break // A sandbox forbids the test, which says nothing about the limit.
		}
		defer func() { _, _ = wait(int(child), 0) }()
	}
	return nil
}

// forkAndExit must not grow its stack, because the child has no Go runtime to do that.
//
//go:nosplit
//go:norace
func forkAndExit() (child uintptr, errno syscall.Errno) {
	child, _, errno = syscall.RawSyscall(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0)
	if errno == 0 && child == 0 {
		_, _, _ = syscall.RawSyscall(unix.SYS_EXIT, 0, 0, 0)
	}
	return child, errno
}
