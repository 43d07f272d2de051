package emit

import (
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

const noDevice = -1

func readProcess(pid int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, err
	}
	p := process{pid: pid, parent: int(info.Eproc.Ppid), uid: int(info.Eproc.Ucred.Uid)}
	if info.Eproc.Tdev != noDevice {
		p.tty = uint64(info.Eproc.Tdev)
	}
	return p, nil
}

// executable names a process's program and gives its path, or nothing if that no longer runs it.
func executable(pid int) (name, path string) {
	path = environment(pid)[0]
	if !filepath.IsAbs(path) || unix.Access(path, unix.X_OK) != nil {
		return "", ""
	}
	return path, path
}

// environment is the one that a process started with, after the path of its program and its arguments.
func environment(pid int) []string {
	const countSize = 4
	text, _ := unix.SysctlRaw("kern.procargs2", pid)
	return strings.Split(string(text[min(countSize, len(text)):]), "\x00")
}
