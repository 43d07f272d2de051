package tty

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// These are fields of /proc/PID/stat, counted from the one after the program's name.
const (
	stateField    = 0
	parentField   = 1
	terminalField = 4
	jobField      = 5
	startedField  = 19
)

func procPath(pid int, file string) string { return "/proc/" + strconv.Itoa(pid) + "/" + file }

// ReadProcess looks a process up by its id.
func ReadProcess(pid int) (Process, error) {
	// os.ReadFile would take ten system calls, for each ancestor of each hook.
	fd, err := unix.Open(procPath(pid, "stat"), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return Process{}, err
	}
	defer unix.Close(fd)
	var text [1024]byte
	n, err := unix.Read(fd, text[:])
	if err != nil {
		return Process{}, err
	}
	return parseStat(pid, string(text[:n]))
}

func parseStat(pid int, stat string) (Process, error) {
	// The name stands in brackets, and may itself hold spaces and brackets.
	open, end := strings.IndexByte(stat, '('), strings.LastIndexByte(stat, ')')
	fields := strings.Fields(stat[end+1:])
	if open < 0 || end < open || len(fields) <= startedField {
		return Process{}, fmt.Errorf("the status of process %d has an unknown form", pid)
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return n
	}
	return Process{
		PID: pid, Parent: int(number(parentField)), Started: number(startedField), Name: stat[open+1 : end],
		Terminal: uint64(uint32(number(terminalField))), // The kernel prints it as a signed number.
		Stopped:  strings.EqualFold(fields[stateField], "T"), Foreground: int(number(jobField)),
	}, nil
}

// Executable returns a path that runs the program of one of this user's processes, even after an upgrade
// has replaced the file. It is empty for another user's process.
func Executable(pid int) string {
	var owner unix.Stat_t
	path := procPath(pid, "exe")
	if unix.Lstat(path, &owner) != nil || int(owner.Uid) != os.Geteuid() || unix.Access(path, unix.X_OK) != nil {
		return ""
	}
	return path
}

func environment(pid int) []string {
	text, _ := os.ReadFile(procPath(pid, "environ"))
	return strings.Split(string(text), "\x00")
}
