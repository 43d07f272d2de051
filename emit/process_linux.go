package emit

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

func readProcess(pid int) (process, error) {
	path := fmt.Sprintf("/proc/%d/stat", pid)
	var file unix.Stat_t
	if err := unix.Stat(path, &file); err != nil {
		return process{}, err
	}
	stat, err := os.ReadFile(path)
	if err != nil {
		return process{}, err
	}
	// The fields follow the command's name, which may hold spaces and brackets.
	fields := stat[bytes.LastIndexByte(stat, ')')+1:]
	var state string
	var group, session int
	var tty int32
	p := process{pid: pid, uid: int(file.Uid)}
	_, err = fmt.Sscan(string(fields), &state, &p.parent, &group, &session, &tty)
	p.tty = uint64(uint32(tty))
	return p, err
}

// executable names a process's program, and gives a path that runs it even after an upgrade has replaced the file.
func executable(pid int) (name, path string) {
	path = fmt.Sprintf("/proc/%d/exe", pid)
	name, _ = os.Readlink(path)
	return name, path
}

// environment is the one that a process started with.
func environment(pid int) []string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return strings.Split(string(text), "\x00")
}
