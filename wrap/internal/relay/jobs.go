package relay

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	recheckDelay = 200 * time.Millisecond
	// maxContinues ends the attempts to continue an agent that ignores the signal to end, and so keeps stopping.
	maxContinues = 200
)

// jobControl belongs to the goroutine that calls Wait.
type jobControl struct {
	// Resizes have a channel of their own, so that a storm of them cannot crowd out a SIGTERM.
	signals, resized, continued chan os.Signal
	// broken is closed when the terminal can no longer be read or written.
	broken chan struct{}
	// hangUpDeadline fires when the agent is still running exitTimeout after the terminal closed.
	hangUpDeadline <-chan time.Time
	// recheck fires while the job runs in the background: a shell may bring it forward with no signal.
	recheck <-chan time.Time
	size    unix.Winsize
	// suspended is true from a stop until aw is in the foreground again.
	suspended bool
	// wasBackground is true once the agent has been continued as a background job.
	wasBackground bool
	// skipContinue is true if aw has resumed after a stop, and the SIGCONT that ended the stop has yet to be received.
	skipContinue bool
	toldToEnd    bool
	hungUp       bool
	// continuesSent counts how often an agent that was told to end has been continued.
	continuesSent int
	// stalled is true once a wait for the terminal has timed out. Later waits are then skipped.
	stalled bool
}

func newJobControl() jobControl {
	return jobControl{
		signals: make(chan os.Signal, 16), resized: make(chan os.Signal, 1), continued: make(chan os.Signal, 1),
		broken: make(chan struct{}),
	}
}

// supervise mirrors signals to the agent, and the agent's stops to the shell, until the agent ends.
func (r *Relay) supervise() Exit {
	for broken := r.broken; ; {
		select {
		case sig := <-r.signals:
			r.forward(sig.(syscall.Signal))
		case <-r.resized:
			r.resize()
		case <-r.continued:
			r.handleContinue()
		case <-r.recheck:
			r.recheck = time.After(recheckDelay)
			if r.terminal.inForeground() {
				r.resume()
			}
		case <-broken:
			broken = nil
			r.hangUp()
		case <-r.hangUpDeadline:
			return deathBy(unix.SIGHUP)
		case status := <-r.session.statuses:
			if !stopped(status) {
				return exitOf(status)
			}
			r.suspend(stopSignal(status))
		}
	}
}

func stopSignal(status syscall.WaitStatus) syscall.Signal {
	if sig := status.StopSignal(); sig == unix.SIGTTIN || sig == unix.SIGTTOU {
		return sig
	}
	// SIGSTOP is never passed on, because it would freeze a pane that has no shell to continue it.
	return unix.SIGTSTP
}

func (r *Relay) forward(sig syscall.Signal) {
	if slices.Contains(endingSignals[:], sig) {
		r.toldToEnd = true
	}
	switch {
	case r.ended.Load():
	case sig == unix.SIGHUP && !r.terminal.alive():
		r.hangUp()
	case slices.Contains(privateSignals[:], sig):
		_ = unix.Kill(r.session.agent, sig)
	default:
		r.session.signalJob(sig)
	}
}

func (r *Relay) resize() {
	if !r.terminal.alive() {
		return
	}
	size := r.terminal.winsize()
	// The listener hears first, so that it reads the agent's redraw at the new size.
	r.listener.Resize(int(size.Col), int(size.Row))
	if size == r.size {
		// This is a request to redraw. The kernel would send no signal, since the PTY's size does not change.
		r.session.signalJob(unix.SIGWINCH)
		return
	}
	r.size = size
	r.pty.resize(size)
}

// hangUp closes the agent's terminal, as aw's was closed.
func (r *Relay) hangUp() {
	if r.hungUp {
		return
	}
	r.hungUp, r.toldToEnd, r.hangUpDeadline = true, true, time.After(exitTimeout)
	r.session.signalJob(unix.SIGHUP)
	r.session.signalJob(unix.SIGCONT)
	r.pty.hangUp()
	r.in.listen(false)
	r.out.waker.wake()
}

// suspend stops aw because the agent has stopped, and returns when both have been continued.
func (r *Relay) suspend(sig syscall.Signal) {
	// The agent tried its terminal after fg, but before aw had noticed.
	if r.wasBackground && sig != unix.SIGTSTP && r.terminal.inForeground() {
		r.wasBackground = false
		r.resume()
		return
	}
	// After `kill %1` the agent may touch its terminal, and so stop again, before the signal has had its effect.
	if r.wasBackground && sig != unix.SIGTSTP && r.continuesSent < maxContinues {
		if !r.toldToEnd {
			r.forwardFor(stopDelay)
		}
		if r.toldToEnd {
			r.continuesSent++
			r.session.signalJob(unix.SIGCONT)
			return
		}
	}
	r.giveTerminalBack()
	if !r.hungUp && !r.stalled {
		r.skipContinue = !stopJob(sig, r.continued)
		signal.Notify(r.signals, unix.SIGTSTP)
	}
	r.resume()
}

// giveTerminalBack writes the output that is waiting, and leaves the terminal to the shell.
func (r *Relay) giveTerminalBack() {
	r.in.listen(false)
	r.await(r.out.do(r.out.drain))
	r.awaitReplies()
	if !r.suspended {
		r.suspended = true
		r.listener.Suspend()
		r.await(r.out.do(r.out.flush))
	}
	r.terminal.restore()
	r.session.order(orderSuspend)
}

// resume continues the agent in the way that aw was continued. After bg the agent is a background job on the PTY too,
// so it stops again if it reads or sets modes.
func (r *Relay) resume() {
	if !r.terminal.inForeground() {
		// `kill %1` is a signal and then SIGCONT, and they must reach the agent in that order.
		r.forwardFor(stopDelay)
		r.session.order(orderBackground)
		r.wasBackground, r.recheck = true, time.After(recheckDelay)
		return
	}
	r.recheck = nil
	if r.terminal.makeRaw() != nil {
		r.hangUp()
		return
	}
	if r.terminal.winsize() != r.size {
		r.resize()
	}
	if r.suspended {
		r.suspended, r.stalled = false, false
		r.listener.Resume()
	}
	r.session.order(orderForeground)
	r.in.listen(true)
}

// handleContinue handles a SIGCONT that aw was not waiting for, as after a SIGSTOP from outside.
func (r *Relay) handleContinue() {
	switch {
	case r.skipContinue:
		r.skipContinue = false
	case r.hungUp:
	case r.suspended:
		r.resume()
	case !r.terminal.inForeground():
		r.giveTerminalBack()
		r.resume()
	default:
		_ = r.terminal.makeRaw()
		r.resize()
		r.session.signalJob(unix.SIGCONT)
	}
}

// forwardFor passes on the signals that arrive within a period.
func (r *Relay) forwardFor(period time.Duration) {
	for over := time.After(period); ; {
		select {
		case sig := <-r.signals:
			r.forward(sig.(syscall.Signal))
		case <-over:
			return
		}
	}
}

// await waits for the output loop. A terminal that is merely slow loses nothing, however long it takes;
// only once aw has been told to end is there a deadline.
func (r *Relay) await(done <-chan struct{}) {
	var deadline <-chan time.Time
	for !r.stalled {
		if r.toldToEnd && deadline == nil {
			deadline = time.After(exitTimeout)
		}
		select {
		case <-done:
			return
		case sig := <-r.signals:
			r.forward(sig.(syscall.Signal))
		case <-deadline:
			r.stalled = true
		}
	}
}
