// Package relay runs a program on a PTY of its own, so that neither it nor the user can tell.
// Bytes pass unchanged both ways, and aw's own are added only between sequences, characters and pastes.
//
// A relay takes the process over: its standard descriptors, its signals and its folder.
package relay

import (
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
	// patience bounds each wait for a terminal or an agent once aw has been told to end.
	patience = 2 * time.Second
	// startUpTime is enough for an observer to load its rules.
	startUpTime = 500 * time.Millisecond
)

// Observer is told what passes. Output and Input each come from a goroutine of their own, and must not keep p.
type Observer interface {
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
	Observer     Observer
}

// Relay is a running program. Call Wait, then Close; the other methods are for any goroutine.
type Relay struct {
	terminal *Terminal
	observer Observer
	pty      agentPTY
	session  *session
	in       *input
	out      *output
	folder   follower
	ended    atomic.Bool

	// These belong to the output loop.
	answering  bool
	bequeathed lastingModes

	jobControl
}

// Start makes the terminal raw and starts the program.
func Start(terminal *Terminal, config Config) (*Relay, error) {
	r := &Relay{terminal: terminal, observer: config.Observer, jobControl: newJobControl()}
	r.answering = config.AnswerStatus && !answeredFromOutside()
	if err := r.start(config); err != nil {
		terminal.restore()
		return nil, err
	}
	return r, nil
}

func (r *Relay) start(config Config) (err error) {
	if r.pty, err = openPTY(); err != nil {
		return err
	}
	broken := sync.OnceFunc(func() { close(r.broken) })
	if r.in, err = newInput(stdin, r.pty.master, inputHooks{r.observer.Input, broken}); err != nil {
		return err
	}
	if r.out, err = newOutput(r.pty.master, stdout, outputHooks{r.scanned, r.written, broken}); err != nil {
		return err
	}
	catchSignals(r.signals)
	signal.Notify(r.resized, unix.SIGWINCH)
	signal.Notify(r.continued, unix.SIGCONT)
	r.size = r.terminal.winsize()
	r.pty.resize(r.size)
	if err := r.takeTerminal(); err != nil {
		return fmt.Errorf("cannot set the terminal's modes: %w", err)
	}
	r.session, err = startSession(config.Program, config.Env, r.pty.slave, r.answering || answeredFromOutside())
	if err != nil {
		return err
	}
	r.folder = follower{master: r.pty.master, leader: r.session.leader, agent: r.session.agent}
	r.folder.folder, _ = os.Getwd()
	return nil
}

// takeTerminal moves the terminal's modes, and the keys that were typed ahead, to the PTY.
func (r *Relay) takeTerminal() error {
	modes, err := unix.IoctlGetTermios(stdin, getTermios)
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
	if lasting != r.bequeathed && r.session.bequeath(lasting.undoBlindly()) {
		r.bequeathed = lasting
	}
}

func (r *Relay) written(p []byte) {
	r.observer.Output(p)
	r.folder.followSoon()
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

// Pid is the program's process id.
func (r *Relay) Pid() int {
	return r.session.agent
}

// FollowCwd changes into the program's folder and returns it.
func (r *Relay) FollowCwd() string {
	return r.folder.follow()
}

// Wait relays until the program has ended and its output is written, and gives the terminal its modes back.
func (r *Relay) Wait() Exit {
	r.in.listen(true)
	go r.in.loop()
	go r.out.loop()
	r.folder.followSoon()
	time.AfterFunc(startUpTime, shedStartUpPages)
	exit := r.supervise()
	r.ended.Store(true)
	r.in.listen(false)
	r.await(r.out.do(func() {
		r.out.drain()
		r.out.detached = true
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
	// What the agent leaves running survives it under a shell, but not when it was the pane's own command.
	if id, _ := unix.Getsid(0); id != os.Getpid() {
		r.session.order(orderRelease)
	}
	r.session.order(orderQuit)
	select {
	case <-r.session.gone:
	case <-time.After(patience):
	}
}
