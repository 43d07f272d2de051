package lineage

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	parentField   = 1
	terminalField = 4
	startedField  = 19
)

func read(pid int) (Process, error) {
	text, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return Process{}, err
	}
	stat := string(text)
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
