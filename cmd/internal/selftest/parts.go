package selftest

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"aw/emit"
	"aw/wrap"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// Verb is the hidden command with which Run starts aw as the shell and as the agent.
const Verb = "self-test"

// Play runs the part that the arguments after Verb name.
func Play(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "shell":
		return playShell(args[1])
	case len(args) == 1 && args[0] == "agent":
		return playAgent()
	}
	return errors.New("this command is only for aw's own use; run aw doctor")
}

// A topic starts each line in which the shell or the agent tells Run what it has seen.
type topic string

const (
	agentStarted topic = "started" // The text is the id of its session.
	agentRead    topic = "key"
	agentSize    topic = "size"
	agentSocket  topic = "socket"
	agentResumed topic = "resumed"
	jobStopped   topic = "stopped"
	jobEnded     topic = "ended"
	shellModes   topic = "modes"
)

// fine is the text of a line about a check that passed.
const fine = "fine"

var saidLine = regexp.MustCompile(`\x1b\]777;aw-self-test;(\w+);([^\a]*)\a`)

// say wraps the line in a sequence that draws nothing, so the wrapper neither reads it nor writes inside it.
func say(about topic, text any) {
	fmt.Printf("\x1b]777;aw-self-test;%s;%v\a", about, text)
}

// The keys that the agent obeys.
const (
	keyReportInOutput = 'o'
	keyReportAsHook   = 'h'
	keySuspend        = 0x1a
	keyExit           = 'q'
)

const agentExitCode = 7

func exitedWith(code int) string { return fmt.Sprintf("exited with code %d", code) }

// playShell runs the wrapper as a foreground job in an empty home, and stays until the terminal hangs up.
// It makes and removes that folder itself, so that none is left even if Run's process is killed.
func playShell(aw string) error {
	hungUp := make(chan os.Signal, 1)
	signal.Notify(hungUp, unix.SIGHUP)
	// The job must not inherit these as ignored, as they are in a shell's $(aw doctor).
	signal.Notify(make(chan os.Signal, 1), unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU)
	// With a long path, the wrapper would put its socket beside the user's.
	home, err := os.MkdirTemp("/tmp", "aw-self-test")
	if err != nil {
		if home, err = os.MkdirTemp("", "aw-self-test"); err != nil {
			return err
		}
	}
	defer os.RemoveAll(home)
	modes, err := term.GetState(0)
	if err != nil {
		return err
	}
	job, err := syscall.ForkExec(aw, []string{aw, "wrap", aw, Verb, "agent"}, &syscall.ProcAttr{
		Env:   append(os.Environ(), "HOME="+home, "XDG_RUNTIME_DIR="+home),
		Files: []uintptr{0, 1, 2},
		Sys:   &syscall.SysProcAttr{Foreground: true},
	})
	if err != nil {
		return fmt.Errorf("cannot start aw wrap as a job: %w", err)
	}
	signal.Ignore(unix.SIGTTOU) // A shell takes the terminal back from the background.
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		controlJob(job, *modes)
	}()
	<-hungUp
	select {
	case <-ended:
	default:
		_ = unix.Kill(-job, unix.SIGKILL)
		<-ended
	}
	return nil
}

// controlJob tells of each stop and of the end. After a stop it takes any line that is typed for fg.
func controlJob(job int, modes term.State) {
	for {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(job, &status, unix.WUNTRACED, nil); errors.Is(err, unix.EINTR) {
			continue
		}
		_ = unix.IoctlSetPointerInt(0, unix.TIOCSPGRP, unix.Getpgrp())
		switch {
		case status.Exited():
			say(jobEnded, exitedWith(status.ExitStatus()))
		case status.Signaled():
			say(jobEnded, "was ended by the signal "+unix.SignalName(status.Signal()))
		default:
			say(jobStopped, "")
		}
		say(shellModes, compareModes(modes))
		if status.Exited() || status.Signaled() {
			return
		}
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
		_ = unix.IoctlSetPointerInt(0, unix.TIOCSPGRP, job)
		_ = unix.Kill(-job, unix.SIGCONT)
	}
}

func compareModes(before term.State) string {
	// macOS sets the flag PENDIN when a terminal leaves raw mode, and clears it when it is next asked for input.
	var reads unix.FdSet
	reads.Set(0)
	_, _ = unix.Select(1, &reads, nil, nil, &unix.Timeval{})
	now, err := term.GetState(0)
	switch {
	case err != nil:
		return err.Error()
	case *now != before:
		return "they are not those that it found"
	}
	return fine
}

// playAgent treats its terminal as the real agents do: it makes it raw, and stops itself when it reads Ctrl-Z.
func playAgent() error {
	resized, continued := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(resized, unix.SIGWINCH)
	signal.Notify(continued, unix.SIGCONT)
	cooked, err := term.MakeRaw(0)
	if err != nil {
		return err
	}
	session, _ := unix.Getsid(0)
	say(agentStarted, session)
	go func() {
		for last := (size{-1, -1}); ; <-resized {
			if now := windowSize(); now != last {
				last = now
				say(agentSize, now)
			}
		}
	}()
	for keys := bufio.NewReader(os.Stdin); ; {
		key, err := keys.ReadByte()
		if err != nil {
			return err
		}
		say(agentRead, key)
		switch key {
		case keyReportInOutput:
			fmt.Print("\x1b]7501;state=working\x1b\\")
		case keyReportAsHook:
			say(agentSocket, reportAsHook())
		case keySuspend:
			_ = term.Restore(0, cooked)
			_ = unix.Kill(0, unix.SIGTSTP)
			<-continued
			_, _ = term.MakeRaw(0)
			say(agentResumed, windowSize())
		case keyExit:
			os.Exit(agentExitCode)
		}
	}
}

func windowSize() size {
	cols, rows, _ := term.GetSize(0)
	return size{cols, rows}
}

func reportAsHook() string {
	// Without a socket, ReportState would write the state to the terminal itself, and so hide the fault.
	socket := os.Getenv("AW_SOCKET")
	if socket == "" {
		return "it has no socket"
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return err.Error()
	}
	_ = conn.Close()
	// On a busy machine the answer may be late. What counts is whether the state is announced.
	_ = wrap.ReportState(emit.Waiting, "", "")
	return fine
}
