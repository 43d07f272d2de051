package relay

import (
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// inheritedFDs lists the descriptors above 2 that this process was given; Go's own are all close-on-exec.
func inheritedFDs() ([]int, error) {
	entries, err := os.ReadDir(openFDs)
	var fds []int
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > stderr && err == nil && flags&unix.FD_CLOEXEC == 0 {
			fds = append(fds, fd)
		}
	}
	return fds, err
}

// closeAll lets whoever reads from a descriptor see its end as soon as the agent closes it.
func closeAll(fds []int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}

// agentFiles keeps every descriptor at its number, with the PTY in place of the terminal.
func agentFiles(inherited []int, slave int) []uintptr {
	const closed = ^uintptr(0)
	fds := append([]int{stdin, stdout, stderr}, inherited...)
	files := slices.Repeat([]uintptr{closed}, slices.Max(fds)+1)
	for _, fd := range fds {
		files[fd] = uintptr(fd)
		if sameTerminal(fd, stdout) {
			files[fd] = uintptr(slave)
		}
	}
	return files
}
