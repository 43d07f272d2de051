// Package relay runs an agent on a PTY of its own, in such a way that neither the agent nor the user notices.
// Bytes pass unchanged both ways. aw adds its own only at a safe point, which is one that is not inside an escape
// sequence, a character or a paste.
//
// "The terminal" is the one that aw was started on, and "the PTY" is the agent's. One goroutine copies input, another
// copies output, and the caller of Wait handles signals and job control. A second process, the leader, is the agent's
// parent.
//
// A relay takes over its process's standard descriptors, signals and working folder.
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
	// exitTimeout bounds each wait for a terminal or an agent once aw has been told to end.
	exitTimeout = 2 * time.Second
	// startUpTime is how long after the start the memory that starting needed is given back.
	startUpTime = 500 * time.Millisecond
)

// Listener is told what passes. Output and Input each come from a goroutine of their own, and must not keep p.
type Listener interface {
	Output(p []byte)
	Input(p []byte)
	Resize(cols, rows int)
	// Suspend is called before the shell gets the terminal back, so what it inserts is still written.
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
	traffic  traffic
	ended    atomic.Bool

	// These belong to the output loop.
	answering bool
	// leaderModes are the modes that the leader would undo if this process were killed now.
	leaderModes lastingModes
	// insertedUndo is what else the leader is to write then.
	insertedUndo []byte

	jobControl
}

// Start makes the terminal raw and starts the program. After any error but a StartError, the program has not run
// and the process is as it was, so Program.Exec can still run it without a relay.
func Start(terminal *Terminal, config Config) (*Relay, error) {
	r := &Relay{terminal: terminal, listener: config.Listener, jobControl: newJobControl()}
	r.answering = config.AnswerStatus && !answeredFromOutside()
	if err := r.prepare(config); err != nil {
		return nil, err
	}
	if err := r.startAgent(config.Program.argv[0]); err != nil {
		terminal.restore()
		r.pty.hangUp() // On macOS the leader's exit would wait for the PTY to be read.
		r.session.cancel()
		return nil, err
	}
	r.cwd = cwdFollower{master: r.pty.master, leader: r.session.leader, agent: r.session.agent}
	r.cwd.folder, _ = os.Getwd()
	return r, nil
}

// prepare opens what a relay needs and starts the leader. It leaves the terminal alone, so a failure loses no keys.
func (r *Relay) prepare(config Config) (err error) {
	if r.pty, err = openPTY(); err != nil {
		return fmt.Errorf("cannot open a pseudo-terminal: %w", err)
	}
	broken := sync.OnceFunc(func() { close(r.broken) })
	if r.in, err = newInput(stdin, r.pty, &r.traffic, inputHooks{read: r.listener.Input, broken: broken}); err != nil {
		return err
	}
	if r.out, err = newOutput(r.pty.master, stdout, &r.traffic, outputHooks{r.scanned, r.written, broken}); err != nil {
		return err
	}
	if r.session, err = startSession(config.Program, config.Env, r.pty.slave, r.answering || answeredFromOutside()); err != nil {
		return fmt.Errorf("cannot start aw's second process: %w", err)
	}
	return nil
}

func (r *Relay) startAgent(name string) error {
	if err := r.session.awaitLeader(); err != nil {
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
	return r.session.startAgent(name)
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

func (r *Relay) scanned(toAnswer int, asked queries, lasting lastingModes) {
	if asked != (queries{}) {
		r.in.sieve.agentAsked(asked)
	}
	for ; r.answering && toAnswer > 0; toAnswer-- {
		r.in.send([]byte(statusAnswer))
	}
	if lasting != r.leaderModes {
		r.tellLeader(lasting)
	}
}

func (r *Relay) tellLeader(lasting lastingModes) {
	if r.session.setUndo(append(lasting.undoWithAllDrawing(), r.insertedUndo...)) {
		r.leaderModes = lasting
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

// StalledFor returns how long a write has been waiting for the terminal, or 0. Meanwhile no output of the program is read.
func (r *Relay) StalledFor() time.Duration {
	if since := r.out.writingSince.Load(); since != 0 {
		return time.Since(processStart) - time.Duration(since)
	}
	return 0
}

// Unread reports whether the program may have yet to read something that was given to Send.
// In doubt it says true: while keys are being written, and while they wait behind what was sent.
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
		restartOutput(r.pty.slave)
		r.out.drain()
		r.out.discarding = true
		if exit.Code != 0 {
			r.out.undoModes()
		}
	}))
	r.awaitReplies()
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
