package relay

import (
	"os"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TCGETS
	setTermios = unix.TCSETS
	// disabledKey in a slot of Termios.Cc switches that key off.
	disabledKey = 0
	openFDs     = "/proc/self/fd"
)

// waitFor blocks until fd is ready, the bell is readable or the time is up. Either may be noFD.
func waitFor(fd int, way direction, bell int, timeout time.Duration) (ready, timedOut bool) {
	fds := [2]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}, {Fd: int32(bell), Events: unix.POLLIN}}
	if way == toWrite {
		fds[0].Events = unix.POLLOUT
	}
	milliseconds := -1
	if timeout != forever {
		milliseconds = int(timeout.Milliseconds())
	}
	for {
		if n, err := unix.Poll(fds[:], milliseconds); !busy(err) {
			return fds[0].Revents != 0, n == 0
		}
	}
}

func tcdrain(fd int) error {
	return unix.IoctlSetInt(fd, unix.TCSBRK, 1)
}

func setDefaultAction(sig syscall.Signal) {
	const sigsetBytes = 8
	var action [8]uint64 // all zero: SIG_DFL, no flags, no mask
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&action)), 0, sigsetBytes, 0, 0)
}

func folderOf(pid int) (string, error) {
	return os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
}
