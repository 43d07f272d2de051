package relay

import (
	"errors"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
	// disabledKey in a slot of Termios.Cc switches that key off.
	disabledKey = 0xff
	openFDs     = "/dev/fd"
	// maxWaitableFD is the highest descriptor that select takes.
	maxWaitableFD = unix.FD_SETSIZE - 1
)

// waitFor blocks until fd is ready, the waker is readable or the time is up. Either descriptor may be noFD.
// It uses select because poll does not support devices on macOS.
func waitFor(fd int, way direction, waker int, timeout time.Duration) (ready, timedOut bool) {
	for {
		var reads, writes unix.FdSet
		set := &reads
		if way == toWrite {
			set = &writes
		}
		if fd != noFD {
			set.Set(fd)
		}
		if waker != noFD {
			reads.Set(waker)
		}
		var limit *unix.Timeval
		if timeout != forever {
			limit = new(unix.NsecToTimeval(timeout.Nanoseconds()))
		}
		if n, err := unix.Select(max(fd, waker)+1, &reads, &writes, nil, limit); !retryable(err) {
			return fd != noFD && (err != nil || set.IsSet(fd)), n == 0
		}
	}
}

// connected reports whether a terminal has not hung up. On macOS its modes can still be read after that, but
// any write fails.
func connected(fd int) bool {
	_, err := unix.Write(fd, nil)
	return !errors.Is(err, unix.EIO) && term.IsTerminal(fd)
}

func discardInput(fd int) error {
	const fread = 1
	return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, fread)
}

// restartOutput undoes a Ctrl-S. On macOS an agent can write and exit after one, and its output would stay in the PTY.
func restartOutput(slave int) {
	_ = unix.IoctlSetInt(slave, unix.TIOCSTART, 0)
}

func tcdrain(fd int) error {
	return unix.IoctlSetInt(fd, unix.TIOCDRAIN, 0)
}

func sigaction(sig syscall.Signal, set, get *signalAction) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(get)))
}

// checkRoomForTasks has nothing to check, because macOS does not count threads against the limit on processes.
func checkRoomForTasks(int) error { return nil }

// dropStartUpPages has nothing to do, because macOS does not count a program's unchanged pages in its footprint.
func dropStartUpPages() {}

// folderOf is proc_pidinfo(pid, PROC_PIDVNODEPATHINFO), which libc offers only through cgo.
func folderOf(pid int) (string, error) {
	const callPIDInfo, vnodePathInfo = 2, 9
	var info [2]struct { // the current folder, then the root
		_    [152]byte
		path [1024]byte
	}
	_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(pid), vnodePathInfo, 0,
		uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
	if errno != 0 {
		return "", errno
	}
	return unix.ByteSliceToString(info[0].path[:]), nil
}
