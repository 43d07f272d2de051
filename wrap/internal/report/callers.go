package report

import (
	"os"
	"slices"
	"strings"

	"aw/emit"
	"aw/wrap/internal/control"
)

// callers are this process's ancestors on its terminal, from the nearest that is no shell: that one is the agent
// which ran the hook. If all are shells, only the outermost is kept.
type callers []emit.Process

func findCallers() (found callers) {
	var terminal uint64
	for p := range emit.Ancestry(os.Getppid()) {
		if terminal != 0 && p.Terminal != terminal {
			break
		}
		found, terminal = append(found, p), p.Terminal
	}
	for len(found) > 1 && isShell(found[0]) {
		found = found[1:]
	}
	return found
}

// isShell says that a process only runs commands for another.
func isShell(p emit.Process) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "fish", "env", "timeout"}, strings.TrimPrefix(p.Name, "-"))
}

func (c callers) origin() control.Origin {
	origin := control.Origin{Place: control.Here()}
	for _, p := range c {
		origin.Callers, origin.Terminal = append(origin.Callers, p.PID), p.Terminal
	}
	return origin
}
