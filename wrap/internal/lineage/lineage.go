// Package lineage finds the program that ran a hook, and the programs that ran it.
package lineage

import (
	"os"
	"slices"
	"strings"
)

const maxDepth = 64

// Process is one ancestor. PID and Started together never name another.
type Process struct {
	PID     int
	Started int64

	parent   int
	name     string
	terminal int64
}

// IsShell says that the process only runs commands for another.
func (p Process) IsShell() bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "fish", "env", "timeout"}, strings.TrimPrefix(p.name, "-"))
}

// OfCaller returns this process's ancestors on its terminal, from the nearest that is no shell. If all are
// shells it returns the outermost.
func OfCaller() []Process {
	var chain []Process
	var terminal int64
	for pid := os.Getppid(); pid > 0 && len(chain) < maxDepth; {
		p, err := read(pid)
		if err != nil || terminal != 0 && p.terminal != terminal {
			break
		}
		chain, terminal, pid = append(chain, p), p.terminal, p.parent
	}
	for len(chain) > 1 && chain[0].IsShell() {
		chain = chain[1:]
	}
	return chain
}

// Lives says that a process of an earlier call is still there.
func (p Process) Lives() bool {
	now, err := read(p.PID)
	return err == nil && now.Started == p.Started
}
