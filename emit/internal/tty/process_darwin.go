package tty

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// These are NODEV and SSTOP of the system's headers.
const (
	noDevice = -1
	stopped  = 4
)

// ReadProcess looks a process up by its id.
func ReadProcess(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, err
	}
	p := Process{
		PID: pid, Parent: int(info.Eproc.Ppid), Started: info.Proc.P_starttime.Sec,
		Name: unix.ByteSliceToString(info.Proc.P_comm[:]), Stopped: info.Proc.P_stat == stopped,
	}
	if info.Eproc.Tdev != noDevice {
		p.Terminal, p.Foreground = uint64(info.Eproc.Tdev), int(info.Eproc.Tpgid)
	}
	return p, nil
}

// Executable returns the path that one of this user's processes was started by.
// It is empty for another user's process, and if nothing can be run by that path now.
func Executable(pid int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || int(info.Eproc.Ucred.Uid) != os.Geteuid() {
		return ""
	}
	path := environment(pid)[0]
	if !filepath.IsAbs(path) || unix.Access(path, unix.X_OK) != nil {
		return ""
	}
	return path
}

// environment returns the path of a process's program, its arguments, and then its variables.
func environment(pid int) []string {
	const countSize = 4 // The number of arguments comes first.
	text, _ := unix.SysctlRaw("kern.procargs2", pid)
	return strings.Split(string(text[min(countSize, len(text)):]), "\x00")
}
