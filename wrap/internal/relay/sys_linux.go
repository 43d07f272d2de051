package relay

import (
	"math"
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
	// maxWaitableFD is the highest descriptor that poll takes.
	maxWaitableFD = math.MaxInt32
)

// waitFor blocks until fd is ready, the waker is readable or the time is up. Either descriptor may be noFD.
func waitFor(fd int, way direction, waker int, timeout time.Duration) (ready, timedOut bool) {
	fds := [2]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}, {Fd: int32(waker), Events: unix.POLLIN}}
	if way == toWrite {
		fds[0].Events = unix.POLLOUT
	}
	milliseconds := -1
	if timeout != forever {
		milliseconds = int(timeout.Milliseconds())
	}
	for {
		if n, err := unix.Poll(fds[:], milliseconds); !retryable(err) {
			return fds[0].Revents != 0, n == 0
		}
	}
}

// connected reports whether a terminal has not hung up.
func connected(fd int) bool {
	_, err := modesOf(fd)
	return err == nil
}

func discardInput(fd int) error {
	return unix.IoctlSetInt(fd, unix.TCFLSH, unix.TCIFLUSH)
}

// restartOutput has nothing to do, because after a Ctrl-S Linux blocks the agent's write rather than hold its bytes.
func restartOutput(int) {}

func tcdrain(fd int) error {
	return unix.IoctlSetInt(fd, unix.TCSBRK, 1)
}

func sigaction(sig syscall.Signal, set, get *signalAction) {
	const sigsetBytes = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(get)), sigsetBytes, 0, 0)
}

func folderOf(pid int) (string, error) {
	return os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
}
