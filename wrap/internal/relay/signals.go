package relay

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// stopDelay is ample time for a signal that a process sends itself to arrive.
const stopDelay = 100 * time.Millisecond

var (
	// endingSignals ask a whole job to end.
	endingSignals = [...]syscall.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM}
	// privateSignals mean something to the agent alone, and would kill its children.
	privateSignals = [...]syscall.Signal{unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM, unix.SIGABRT}
)

// catchSignals leaves alone what was ignored from the start, as under nohup, so that the agent inherits that.
func catchSignals(signals chan<- os.Signal) {
	for _, sig := range slices.Concat(endingSignals[:], privateSignals[:], []syscall.Signal{unix.SIGTSTP}) {
		if !ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
}

// signalAction has room for the kernel's struct sigaction. Its zero value is the default action.
type signalAction struct {
	handler uintptr
	_       [7]uint64
}

// ignored asks the kernel, because signal.Ignored does not know of an inherited SIG_IGN for SIGTSTP. For most other
// signals, such as SIGTERM, nobody can know: Go installs its own handler before any of aw's code runs.
func ignored(sig syscall.Signal) bool {
	const sigIgn = 1
	var action signalAction
	sigaction(sig, nil, &action)
	return action.handler == sigIgn
}

// useDefaultAction replaces signal.Reset, which leaves Go's handler in place, and that never stops the process.
func useDefaultAction(sig syscall.Signal) {
	signal.Ignore(sig) // After this, a later Notify installs the handler again.
	sigaction(sig, &signalAction{}, nil)
}

// waitForForeground returns when aw is the terminal's foreground job, or when no shell is left to make it so.
func waitForForeground() {
	// Go's own handlers would be stopped half-way, and `kill %1` would do nothing.
	for _, sig := range endingSignals {
		if !ignored(sig) {
			useDefaultAction(sig)
		}
	}
	// The kernel stops a background job that calls this, and fails it for one that no shell can resume.
	for retryable(tcdrain(stdin)) {
	}
}

// stopJob stops aw's process group as Ctrl-Z would, and returns when it is continued.
// The kernel drops the stop if no shell could continue it, as when aw is a pane's own command.
// It reports whether it has taken the SIGCONT from the channel.
func stopJob(sig syscall.Signal, continued <-chan os.Signal) bool {
	useDefaultAction(sig)
	select {
	case <-continued:
	default:
	}
	_ = unix.Kill(0, sig)
	select {
	case <-continued:
		return true
	case <-time.After(stopDelay): // This time also passes while aw is stopped.
		return false
	}
}

// Exit is how the agent ended: by a signal, or else with a code.
type Exit struct {
	Code   int
	Signal syscall.Signal
}

func exitOf(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return deathBy(status.Signal())
	}
	return Exit{Code: status.ExitStatus()}
}

func deathBy(sig syscall.Signal) Exit {
	return Exit{Code: 128 + int(sig), Signal: sig}
}

// Repeat kills this process with the signal that killed the agent, if one did.
// It returns if the kernel ignores the signal, as it does for a container's first process.
func (e Exit) Repeat() {
	if e.Signal == 0 {
		return
	}
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) // A core dump of aw's would overwrite the agent's.
	sigaction(e.Signal, &signalAction{}, nil)
	_ = unix.Kill(os.Getpid(), e.Signal)
	time.Sleep(stopDelay)
}
