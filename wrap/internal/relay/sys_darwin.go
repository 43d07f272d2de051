package relay

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
	// disabledKey in a slot of Termios.Cc switches that key off.
	disabledKey = 0xff
	openFDs     = "/dev/fd"
)

// waitFor blocks until fd is ready, the bell is readable or the time is up. Either may be noFD.
// It uses select because poll does not support devices on macOS.
func waitFor(fd int, way direction, bell int, timeout time.Duration) (ready, timedOut bool) {
	for {
		var reads, writes unix.FdSet
		set := &reads
		if way == toWrite {
			set = &writes
		}
		if fd != noFD {
			set.Set(fd)
		}
		if bell != noFD {
			reads.Set(bell)
		}
		var limit *unix.Timeval
		if timeout != forever {
			limit = new(unix.NsecToTimeval(timeout.Nanoseconds()))
		}
		if n, err := unix.Select(max(fd, bell)+1, &reads, &writes, nil, limit); !busy(err) {
			return fd != noFD && (err != nil || set.IsSet(fd)), n == 0
		}
	}
}

func tcdrain(fd int) error {
	return unix.IoctlSetInt(fd, unix.TIOCDRAIN, 0)
}

func setDefaultAction(sig syscall.Signal) {
	var action [8]uint64 // all zero: SIG_DFL, no flags, no mask
	_, _, _ = syscall.RawSyscall(syscall.SYS_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&action)), 0)
}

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
