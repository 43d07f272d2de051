package emit

import (
	"bytes"
	"fmt"
	"os"
)

func readProcess(pid int) (process, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return process{}, err
	}
	// The fields follow the command's name, which may hold spaces and brackets.
	fields := stat[bytes.LastIndexByte(stat, ')')+1:]
	var state string
	var group, session int
	var tty int32
	p := process{pid: pid}
	_, err = fmt.Sscan(string(fields), &state, &p.parent, &group, &session, &tty)
	p.tty = uint64(uint32(tty))
	return p, err
}
