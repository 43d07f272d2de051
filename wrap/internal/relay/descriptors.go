package relay

import (
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// maxProbedFD ends the search for open descriptors on a system that cannot list them.
const maxProbedFD = 1023

// inheritedFDs lists the descriptors above 2 that this process was given. Go's own are all close-on-exec.
func inheritedFDs() []int {
	return slices.DeleteFunc(candidateFDs(openFDs), func(fd int) bool {
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
		return fd <= stderr || err != nil || flags&unix.FD_CLOEXEC != 0
	})
}

// candidateFDs returns the numbers that a folder lists, or all the low numbers if it cannot be read.
func candidateFDs(folder string) (fds []int) {
	dir, err := os.Open(folder)
	var names []string
	if err == nil {
		// os.ReadDir would stat each entry, which on macOS fails for Go's own kqueue.
		names, err = dir.Readdirnames(0)
		_ = dir.Close()
	}
	for _, name := range names {
		fd, _ := strconv.Atoi(name)
		fds = append(fds, fd)
	}
	if err != nil {
		fds = nil
		for fd := range maxProbedFD + 1 {
			fds = append(fds, fd)
		}
	}
	return fds
}

func closeAll(fds ...int) {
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
