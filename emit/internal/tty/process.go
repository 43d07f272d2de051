package tty

import (
	"errors"
	"iter"
	"strings"

	"golang.org/x/sys/unix"
)

// maxAncestors ends a walk up the parents even if process ids are reused while it runs.
const maxAncestors = 64

// Process is what the system tells about one process.
type Process struct {
	PID, Parent int
	// Started is when it began, in a unit of the system's. Together with PID it never names another process.
	Started int64
	// Name is its program's name, which the system cuts to about 15 bytes.
	Name string
	// Terminal is the device number of its controlling terminal, or 0 if it has none.
	Terminal uint64
	// Foreground leads the job that has that terminal. It is 0 or less if there is none.
	Foreground int
	// Stopped says that a signal or a debugger has stopped it.
	Stopped bool
}

// Lives says that the process with this PID and start time is still there.
func (p Process) Lives() bool {
	now, err := ReadProcess(p.PID)
	return err == nil && now.Started == p.Started
}

// Ancestry yields a process, then its parent, and so on. It stops at the first one that cannot be read.
func Ancestry(pid int) iter.Seq[Process] {
	return func(yield func(Process) bool) {
		for next, depth := pid, 0; next > 0 && depth < maxAncestors; depth++ {
			p, err := ReadProcess(next)
			if err != nil || !yield(p) {
				return
			}
			next = p.Parent
		}
	}
}

// Exited says that no process has this id.
func Exited(pid int) bool { return errors.Is(unix.Kill(pid, 0), unix.ESRCH) }

// Environment returns the variables that the process was started with. It is empty where Getenv is.
func (p Process) Environment() []string { return environment(p.PID) }

// Getenv returns a variable of the environment that a process started with. It is empty if the system
// hides that environment, as it does for other users' processes, and macOS for its own programs.
func Getenv(pid int, name string) string {
	for _, setting := range environment(pid) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}
