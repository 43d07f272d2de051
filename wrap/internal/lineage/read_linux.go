package lineage

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
)

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	parentField   = 1
	terminalField = 4
	startedField  = 19
)

func read(pid int) (Process, error) {
	// os.ReadFile would take ten system calls, for each ancestor of each hook.
	fd, err := syscall.Open("/proc/"+strconv.Itoa(pid)+"/stat", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return Process{}, err
	}
	defer syscall.Close(fd)
	var text [1024]byte
	n, err := syscall.Read(fd, text[:])
	if err != nil {
		return Process{}, err
	}
	stat := string(text[:n])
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
		PID: pid, Started: number(startedField), parent: int(number(parentField)), name: stat[open+1 : end], terminal: number(terminalField),
	}, nil
}
