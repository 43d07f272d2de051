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
// as its job. An agent that led the session itself could not be stopped, because the kernel would drop its Ctrl-Z.
// The leader also outlives a wrapper that is killed, and then restores the terminal.
//
// It has the agent's descriptors, and then three of its own: orders, reports and the real terminal. Its arguments are:
//
//  1. the number of the first of those three
//  2. whether a wrapper answers status queries in this session
//  3. the user's GOMAXPROCS
//  4. the agent's path, followed by its argv
//
// Its reports are 32-bit words: 0 when it is ready, then the agent's pid or a negative errno, then each wait status.
const leaderName = "aw-session"

// The wrapper's orders are lines that start with one of these.
const (
	orderStart      = 'a' // Start the agent.
	orderForeground = 'f' // Continue the agent as the PTY's foreground job.
	orderBackground = 'b' // Continue it as a background job.
	orderSuspend    = 's' // The real terminal is the shell's for now.
	orderRelease    = 'r' // Spare what is left of the job from the hang-up that the leader's exit causes.
	orderSetUndo    = 'u' // The rest of the line undoes the agent's modes.
	orderQuit       = 'q'
)

// cleanUpTimeout ends a leader whose terminal does not read. It allows for a tmux that is slow to answer.
const cleanUpTimeout = 10 * time.Second

// procsVariable is set to 1 for the leader alone, or Go would spend memory on every core.
const procsVariable = "GOMAXPROCS"

// answeredVariable holds the id of a session in which a wrapper answers status queries.
const answeredVariable = "AW_ANSWERED_SESSION"

// answeredFromOutside reports whether aw runs directly inside a wrapper that answers status queries.
func answeredFromOutside() bool {
	id, err := unix.Getsid(0)
	return err == nil && os.Getenv(answeredVariable) == strconv.Itoa(id)
}

type leader struct {
	program                   Program
	env                       []string
	agent                     int
	orders, reports, terminal int
	// cooked and raw are the real terminal's modes without and with the wrapper.
	cooked, raw *unix.Termios
	suspended   bool
	undo        []byte
}

// LeadIfAsked never returns in a process that Start began as the leader. Call it before anything else.
// If the wrapper is killed, the leader calls afterKill with the wrapper's terminal.
func LeadIfAsked(afterKill func(terminal io.Writer)) {
	if len(os.Args) < 6 || os.Args[0] != leaderName {
		return
	}
	first, _ := strconv.Atoi(os.Args[1])
	l := leader{
		program: Program{os.Args[4], os.Args[5:]}, env: agentEnv(os.Args[2] == "true", os.Args[3]),
		orders: first, reports: first + 1, terminal: first + 2, undo: lastingModes{}.undoWithAllDrawing(),
	}
	for _, fd := range []int{l.orders, l.reports, l.terminal} {
		unix.CloseOnExec(fd)
	}
	startThreads(leaderThreads)
	l.report(0)
	if !l.followOrders() && l.agent != 0 {
		l.cleanUp(afterKill)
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

// followOrders returns true at the order to quit, and false if the orders just end, because the wrapper was killed.
func (l *leader) followOrders() bool {
	for lines := bufio.NewScanner(os.NewFile(uintptr(l.orders), "orders")); lines.Scan(); {
		switch line := lines.Bytes(); line[0] {
		case orderStart:
			l.startAgent()
		case orderForeground:
			l.suspended = false
			l.resume(l.agent)
		case orderBackground:
			l.resume(os.Getpid())
		case orderSuspend:
			l.suspended = true
		case orderRelease:
			setForeground(os.Getpid())
		case orderSetUndo:
			l.undo = append(l.undo[:0], line[1:]...)
		case orderQuit:
			return true
		}
	}
	return false
}

func (l *leader) startAgent() {
	l.cooked, _ = modesOf(stdin) // The PTY has a copy of them.
	l.raw, _ = modesOf(l.terminal)
	err := l.program.run(func(path string, argv []string) (err error) {
		l.agent, err = syscall.ForkExec(path, argv, &syscall.ProcAttr{
			Env:   l.env,
			Files: []uintptr{stdin, stdout, stderr},
			Sys:   &syscall.SysProcAttr{Foreground: true, Ctty: stdin},
		})
		return err
	})
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		l.report(-int(errno))
		return
	}
	// This comes after the start, or the agent would inherit it.
	signal.Ignore(unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGTSTP, unix.SIGTTOU)
	l.report(l.agent)
	closeAll(inheritedFDs()...)
	_ = os.Chdir("/")
	SetTitle([]string{leaderName})
	go l.reportStatuses()
	dropStartUpPages()
}

func (l *leader) report(word int) {
	_ = writeAll(l.reports, binary.NativeEndian.AppendUint32(nil, uint32(word)))
}

func (l *leader) reportStatuses() {
	for {
		status, err := wait(l.agent, unix.WUNTRACED)
		if err != nil {
			return
		}
		l.report(int(status))
	}
}

func (l *leader) resume(foreground int) {
	setForeground(foreground)
	_ = unix.Kill(-l.agent, unix.SIGCONT)
}

func setForeground(group int) {
	_ = unix.IoctlSetPointerInt(stdin, unix.TIOCSPGRP, group)
}

// cleanUp hangs the agent up and restores the terminal, in place of a wrapper that was killed.
func (l *leader) cleanUp(afterKill func(io.Writer)) {
	time.AfterFunc(cleanUpTimeout, func() { os.Exit(1) })
	_ = unix.Kill(-l.agent, unix.SIGHUP)
	_ = unix.Kill(-l.agent, unix.SIGCONT)
	if l.suspended {
		return
	}
	// If the modes are no longer the wrapper's, the shell has set its own, and they must stay.
	if now, err := modesOf(l.terminal); err == nil && l.raw != nil && l.cooked != nil && *now == *l.raw {
		_ = unix.IoctlSetTermios(l.terminal, setTermios, l.cooked)
	}
	if writeAll(l.terminal, l.undo) == nil {
		afterKill(fdWriter(l.terminal))
	}
}
