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
	maxContinues = 200
)

// jobControl belongs to the goroutine that calls Wait.
type jobControl struct {
	// Resizes have a channel of their own, so that a storm of them cannot crowd out a SIGTERM.
	signals, resized, continued chan os.Signal
	// broken is closed when the terminal can no longer be read or written.
	broken chan struct{}
	// abandon fires when the agent has outlived its terminal by too long.
	abandon <-chan time.Time
	// recheck fires while the job runs in the background: a shell may bring it forward with no signal.
	recheck <-chan time.Time
	size    unix.Winsize
	// suspended holds from a stop until aw is in the foreground again.
	suspended, wasBackground bool
	// staleContinue says that the SIGCONT which ended the last stop is still to come, and has been acted on.
	staleContinue bool
	toldToEnd     bool
	hungUp        bool
	// nudges counts how often an agent that was told to end has been continued.
	continuesSent int
	// stalled says that the terminal has already had its last chance to read.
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
		case <-r.abandon:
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
	// Never SIGSTOP, which would freeze a pane that has no shell to continue it.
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
	r.listener.Resize(int(size.Col), int(size.Row)) // first, so that the redraw is read at the new size
	if size == r.size {
		r.session.signalJob(unix.SIGWINCH) // a request to redraw, which the kernel would not pass on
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
	r.hungUp, r.toldToEnd, r.abandon = true, true, time.After(exitTimeout)
	r.session.signalJob(unix.SIGHUP)
	r.session.signalJob(unix.SIGCONT)
	r.pty.hangUp()
	r.in.listen(false)
	r.out.waker.wake()
}

// suspend gives the shell back while the agent is stopped.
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
	r.release()
	if !r.hungUp && !r.stalled {
		r.staleContinue = !stopJob(sig, r.continued)
		signal.Notify(r.signals, unix.SIGTSTP)
	}
	r.resume()
}

// release writes what is due and hands the terminal over.
func (r *Relay) release() {
	r.in.listen(false)
	r.await(r.out.do(r.out.drain))
	if !r.suspended {
		r.suspended = true
		r.listener.Suspend()
		r.await(r.out.do(r.out.flush))
	}
	r.terminal.restore()
	r.session.order(orderSuspend)
}

// resume continues the agent as aw was continued: in the background it is a background job on its own
// terminal too, and so stops again if it reads or sets modes.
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

// carryOn handles a SIGCONT that aw was not waiting for, as after a SIGSTOP from outside.
func (r *Relay) handleContinue() {
	switch {
	case r.staleContinue:
		r.staleContinue = false
	case r.hungUp:
	case r.suspended:
		r.resume()
	case !r.terminal.inForeground():
		r.release()
		r.resume()
	default:
		_ = r.terminal.makeRaw()
		r.resize()
		r.session.signalJob(unix.SIGCONT)
	}
}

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
