package relay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The leader is a second copy of this program that leads the PTY's session, as a shell would, with the agent
// as its job. An agent that led the session itself could not be stopped: the kernel would drop its Ctrl-Z.
// The leader also outlives a wrapper that is killed, and puts the terminal right.
//
// Its arguments are the number of its first own descriptor (orders, reports and the real terminal follow the
// agent's), whether status queries are answered, the user's GOMAXPROCS, and the agent's path and argv.
// It reports 32-bit words: the agent's pid or a negative errno, then each wait status.
const leaderName = "aw-session"

// The wrapper's orders are lines that start with one of these.
const (
	orderForeground = 'f' // continue the agent, with the terminal
	orderBackground = 'b' // continue it without
	orderSuspend    = 's' // the real terminal is the shell's for now
	orderRelease    = 'r' // spare what is left of the job from the hang-up that the leader's exit causes
	orderWill       = 'w' // the rest of the line undoes the agent's modes
	orderQuit       = 'q'
)

// tidyLimit ends a leader whose terminal does not read. It allows for a tmux that is slow to answer.
const tidyLimit = 10 * time.Second

// procsVariable is 1 for the leader alone: Go would spend memory on every core.
const procsVariable = "GOMAXPROCS"

// answeredVariable holds the id of a session in which a wrapper answers status queries.
const answeredVariable = "AW_ANSWERED_SESSION"

// answeredFromOutside reports that aw runs directly inside a wrapper that answers.
func answeredFromOutside() bool {
	id, err := unix.Getsid(0)
	return err == nil && os.Getenv(answeredVariable) == strconv.Itoa(id)
}

type leader struct {
	agent                     int
	orders, reports, terminal int
	// cooked and raw are the real terminal's modes without and with the wrapper.
	cooked, raw *unix.Termios
	suspended   bool
	will        []byte
}

// LeadIfAsked never returns in a process that Start began as the leader. Call it before anything else.
// If the wrapper is killed, lastWords may write to its terminal.
func LeadIfAsked(lastWords func(terminal io.Writer)) {
	if len(os.Args) < 6 || os.Args[0] != leaderName {
		return
	}
	first, _ := strconv.Atoi(os.Args[1])
	l := leader{orders: first, reports: first + 1, terminal: first + 2, will: lastingModes{}.undoBlindly()}
	if err := l.start(Program{os.Args[4], os.Args[5:]}, agentEnv(os.Args[2] == "true", os.Args[3])); err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		l.report(-int(errno))
		os.Exit(1)
	}
	go l.watch()
	if !l.obey() {
		l.tidyUp(lastWords)
	}
	os.Exit(0)
}

func agentEnv(answered bool, procs string) []string {
	_ = os.Unsetenv(procsVariable)
	if procs != "" {
		_ = os.Setenv(procsVariable, procs)
	}
	if answered {
		_ = os.Setenv(answeredVariable, strconv.Itoa(os.Getpid()))
	}
	return os.Environ()
}

func (l *leader) start(program Program, env []string) error {
	for _, fd := range []int{l.orders, l.reports, l.terminal} {
		unix.CloseOnExec(fd)
	}
	l.cooked, _ = unix.IoctlGetTermios(stdin, getTermios) // the PTY has a copy
	l.raw, _ = unix.IoctlGetTermios(l.terminal, getTermios)
	err := program.run(func(path string, argv []string) (err error) {
		l.agent, err = syscall.ForkExec(path, argv, &syscall.ProcAttr{
			Env:   env,
			Files: []uintptr{stdin, stdout, stderr},
			Sys:   &syscall.SysProcAttr{Foreground: true, Ctty: stdin},
		})
		return err
	})
	if err != nil {
		return err
	}
	// Only now, or the agent would inherit it.
	signal.Ignore(unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGTSTP, unix.SIGTTOU)
	inherited, _ := inheritedFDs()
	closeAll(inherited)
	_ = os.Chdir("/")
	SetTitle([]string{leaderName})
	l.report(l.agent)
	shedStartUpPages()
	return nil
}

func (l *leader) report(word int) {
	_ = writeAll(l.reports, binary.NativeEndian.AppendUint32(nil, uint32(word)))
}

func (l *leader) watch() {
	for {
		status, err := wait(l.agent, unix.WUNTRACED)
		if err != nil {
			return
		}
		l.report(int(status))
	}
}

// obey returns whether the wrapper said goodbye.
func (l *leader) obey() bool {
	for lines := bufio.NewScanner(os.NewFile(uintptr(l.orders), "orders")); lines.Scan(); {
		switch line := lines.Bytes(); line[0] {
		case orderForeground:
			l.suspended = false
			l.resume(l.agent)
		case orderBackground:
			l.resume(os.Getpid())
		case orderSuspend:
			l.suspended = true
		case orderRelease:
			setForeground(os.Getpid())
		case orderWill:
			l.will = append(l.will[:0], line[1:]...)
		case orderQuit:
			return true
		}
	}
	return false
}

func (l *leader) resume(foreground int) {
	setForeground(foreground)
	_ = unix.Kill(-l.agent, unix.SIGCONT)
}

func setForeground(group int) {
	_ = unix.IoctlSetPointerInt(stdin, unix.TIOCSPGRP, group)
}

func (l *leader) tidyUp(lastWords func(io.Writer)) {
	time.AfterFunc(tidyLimit, func() { os.Exit(1) })
	_ = unix.Kill(-l.agent, unix.SIGHUP)
	_ = unix.Kill(-l.agent, unix.SIGCONT)
	if l.suspended {
		return
	}
	// A shell that has already set modes of its own knows better.
	if now, err := unix.IoctlGetTermios(l.terminal, getTermios); err == nil && l.raw != nil && l.cooked != nil && *now == *l.raw {
		_ = unix.IoctlSetTermios(l.terminal, setTermios, l.cooked)
	}
	if writeAll(l.terminal, l.will) == nil {
		lastWords(fdWriter(l.terminal))
	}
}
