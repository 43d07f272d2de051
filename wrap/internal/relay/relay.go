// Package relay runs a program on a PTY of its own, so that neither it nor the user can tell.
// Bytes pass unchanged both ways, and aw's own are added only between sequences, characters and pastes.
//
// A relay takes the process over: its standard descriptors, its signals and its folder.
package relay

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// exitTimeout bounds each wait for a terminal or an agent once aw has been told to end.
	exitTimeout = 2 * time.Second
	// startUpTime is enough for the listener to load its rules.
	startUpTime = 500 * time.Millisecond
)

// Listener is told what passes. Output and Input each come from a goroutine of their own, and must not keep p.
type Listener interface {
	Output(p []byte)
	Input(p []byte)
	Resize(cols, rows int)
	// Suspend may still Insert before the shell has the terminal back.
	Suspend()
	Resume()
}

// Config says what to relay.
type Config struct {
	Program Program
	// Env has NAME=VALUE pairs to add to the program's environment.
	Env []string
	// AnswerStatus answers the OSC 7501 query.
	AnswerStatus bool
	Listener     Listener
	// Observer is the old name of Listener.
	Observer Listener
}

// Relay is a running program. Call Wait, then Close; the other methods are for any goroutine.
type Relay struct {
	terminal *Terminal
	listener Listener
	pty      agentPTY
	session  *session
	in       *input
	out      *output
	cwd      cwdFollower
	ended    atomic.Bool

	// These belong to the output loop.
	answering bool
	// leaderKnows are the modes that the leader would undo.
	leaderKnows lastingModes

	jobControl
}

// Start makes the terminal raw and starts the program. After any error but a StartError, the program has not run
// and the process is as it was, so Program.Exec can still run it without a relay.
func Start(terminal *Terminal, config Config) (*Relay, error) {
	r := &Relay{terminal: terminal, listener: cmp.Or(config.Listener, config.Observer), jobControl: newJobControl()}
	r.answering = config.AnswerStatus && !answeredFromOutside()
	if err := r.prepare(config); err != nil {
		return nil, err
	}
	err := r.takeTerminal()
	if err != nil {
		err = fmt.Errorf("cannot set the terminal's modes: %w", err)
	} else {
		err = r.session.startAgent(config.Program.argv[0])
	}
	if err != nil {
		terminal.restore()
		r.pty.hangUp() // On macOS the leader's exit would wait for the PTY to be read.
		r.session.cancel()
		return nil, err
	}
	r.cwd = cwdFollower{master: r.pty.master, leader: r.session.leader, agent: r.session.agent}
	r.cwd.folder, _ = os.Getwd()
	return r, nil
}

// prepare does all that may fail before the terminal is touched, so that a failure loses no keys.
func (r *Relay) prepare(config Config) (err error) {
	if r.pty, err = openPTY(); err != nil {
		return fmt.Errorf("cannot open a pseudo-terminal: %w", err)
	}
	broken := sync.OnceFunc(func() { close(r.broken) })
	if r.in, err = newInput(stdin, r.pty, inputHooks{r.listener.Input, broken}); err != nil {
		return err
	}
	if r.out, err = newOutput(r.pty.master, stdout, outputHooks{r.scanned, r.written, broken}); err != nil {
		return err
	}
	if r.session, err = startSession(config.Program, config.Env, r.pty.slave, r.answering || answeredFromOutside()); err != nil {
		return fmt.Errorf("cannot start aw's second process: %w", err)
	}
	catchSignals(r.signals)
	signal.Notify(r.resized, unix.SIGWINCH)
	signal.Notify(r.continued, unix.SIGCONT)
	r.size = r.terminal.winsize()
	r.pty.resize(r.size)
	return nil
}

// takeTerminal moves the terminal's modes, and the keys that were typed ahead, to the PTY.
func (r *Relay) takeTerminal() error {
	modes, err := modesOf(stdin)
	if err != nil {
		return err
	}
	keys, err := r.terminal.makeRawKeepingKeys(*modes)
	if err != nil {
		return err
	}
	r.in.typedAhead = keys
	r.in.unsent, err = r.pty.prepare(*modes, keys)
	return err
}

func (r *Relay) scanned(queries int, lasting lastingModes) {
	for ; r.answering && queries > 0; queries-- {
		r.in.send([]byte(statusAnswer))
	}
	if lasting != r.leaderKnows && r.session.setUndo(lasting.undoWithAllDrawing()) {
		r.leaderKnows = lasting
	}
}

func (r *Relay) written(p []byte) {
	r.listener.Output(p)
	r.cwd.followSoon()
}

// Insert writes p to the terminal, whole, at the next safe point. It never blocks.
func (r *Relay) Insert(p []byte) {
	r.out.insert(p)
}

// Send gives p to the program as input, whole, between the user's keys. It never blocks.
func (r *Relay) Send(p []byte) error {
	if r.ended.Load() {
		return errors.New("the agent has exited")
	}
	if !r.in.send(p) {
		return fmt.Errorf("more than %d MiB would be waiting for the agent to read it; send less, or later", maxSent>>20)
	}
	return nil
}

// Unread reports whether the program may have yet to read something that was given to Send.
// It errs towards true, while keys are being written or wait behind what was sent.
func (r *Relay) Unread() bool {
	return r.in.unread()
}

// DiscardUnread takes back what was given to Send and not yet read. It reports false if there was nothing to take
// back, or if some of it has to stay because the user's own keys wait beside it in the PTY.
func (r *Relay) DiscardUnread() bool {
	return r.in.discardUnread()
}

// Pid is the program's process id.
func (r *Relay) Pid() int {
	return r.session.agent
}

// FollowCwd changes into the program's folder and returns it.
func (r *Relay) FollowCwd() string {
	return r.cwd.follow()
}

// Wait relays until the program has ended and its output is written, and gives the terminal its modes back.
func (r *Relay) Wait() Exit {
	r.in.listen(true)
	go r.in.loop()
	go r.out.loop()
	r.cwd.followSoon()
	time.AfterFunc(startUpTime, dropStartUpPages)
	exit := r.supervise()
	r.ended.Store(true)
	r.in.listen(false)
	r.await(r.out.do(func() {
		r.out.drain()
		r.out.discarding = true
		if exit.Code != 0 {
			r.out.undoModes()
		}
	}))
	r.terminal.restore()
	return exit
}

// HungUp reports that the terminal closed while the program ran.
func (r *Relay) HungUp() bool {
	return r.hungUp
}

// Close writes what has been inserted, and ends the session.
func (r *Relay) Close() {
	r.await(r.out.do(r.out.flush))
	// Without aw, the agent's children would outlive it under a shell, but be hung up if it was the pane's own command.
	if id, _ := unix.Getsid(0); id != os.Getpid() {
		r.session.order(orderRelease)
	}
	r.session.order(orderQuit)
	select {
	case <-r.session.gone:
	case <-time.After(exitTimeout):
	}
}
