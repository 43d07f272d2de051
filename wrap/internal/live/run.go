package live

import (
	"bytes"
	"os"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/journal"
)

const (
	// repeatAfter spares the terminal an announcement for each step of a dragged resize.
	repeatAfter = 100 * time.Millisecond
	// maxFaults is the number of panics at which the engine is given up.
	maxFaults = 3
	focusIn   = "\x1b[I"
)

// run is the part of a wrapper that belongs to its loop.
type run struct {
	*Wrapper
	// engine is nil if it could not even be made.
	engine *engine.Engine
	batch  batch
	// now is the time up to which the engine has come.
	now time.Time
	// current is the latest record. Its state is empty until the agent has drawn or reported something.
	current   emit.Info
	reason    string
	suspended bool
	ended     bool
	faults    int
	// heldUp says that aw cannot hear the agent, because the terminal takes no output or the loop has overslept.
	heldUp, overslept bool
	// promptedIn is the episode in which aw last submitted a prompt.
	promptedIn string
	// turnDueBy is set while the turn of that prompt is still expected to show.
	turnDueBy time.Time

	// repeatAt is when to announce the current record again.
	repeatAt time.Time
	// lookAt is when to look at the agent's folder and branch. relabelledAt is when news of that sort was last due.
	lookAt, relabelledAt time.Time
	host                 string
	// freeMemoryAt is set once bytesSinceFree has grown large.
	freeMemoryAt   time.Time
	bytesSinceFree int
}

func (r *run) startEngine() {
	config := r.config
	config.Label, config.BeforeChange, config.OnChange, config.OnTakeOver = r.label, r.lookAround, r.changed, r.announce
	if os.Getenv("TMUX") != "" { // tmux drops a bare variable, so one from across ssh has to be carried through it.
		config.OnInner = r.announcer.set
	}
	r.engine = engine.New(config)
}

// isReading says that the engine is at work: the agent has not exited, and the engine has not been given up.
func (r *run) isReading() bool { return r.engine != nil && r.faults < maxFaults && !r.ended }

// apply hands an event to both the recording and the engine, so that the two cannot differ.
func (r *run) apply(event engine.Event) {
	if r.ended {
		return
	}
	r.now = event.At
	r.recorder.write(event)
	if r.isReading() {
		r.guard(func() { r.engine.Apply(event) })
	}
	if event.Kind == engine.Output || event.Kind == engine.Input {
		r.lookAt = engine.Earliest(r.lookAt, event.At.Add(lookAfter))
	}
	switch kind := event.Kind; {
	case kind == engine.Suspend, kind == engine.Resume:
		r.suspended, r.heldUp = kind == engine.Suspend, false
		r.announce()
	case kind == engine.HeldUp, kind == engine.Released:
		r.heldUp = kind == engine.HeldUp
	case kind == engine.Resize, kind == engine.Input && bytes.Contains(event.Data, []byte(focusIn)):
		// These are the signs of a terminal that has just attached, and knows no variables yet.
		r.repeatAt = engine.Earliest(r.repeatAt, event.At.Add(repeatAfter))
	}
}

func (r *run) changed(change engine.Change) {
	if r.current, r.reason = change.Info, change.Reason; change.Episode != r.promptedIn {
		r.turnDueBy = time.Time{}
	}
	r.announcer.log(journal.Entry{Agent: change.Agent, Episode: change.Episode, State: change.State, Reason: change.Reason})
	if r.viewers.tell(); !r.ended {
		r.announce()
		r.publish()
	}
}

// announce sends the current record to the terminal, unless the pane is somebody else's just now.
func (r *run) announce() {
	if r.current.State == "" || r.suspended || r.ended {
		return
	}
	if !r.engine.Yields() {
		r.announcer.announce(r.current)
	}
	r.display.show(r.current)
}

// publish gives the present status to the clients.
func (r *run) publish() {
	status := control.Status{Info: r.current, PID: r.relay.Pid()}
	status.Outdated = status.Episode == r.promptedIn && status.State.Spec().UntilSeen
	switch {
	case status.State == "":
		status.Info = emit.Info{State: emit.Unknown, Agent: r.config.Agent, Since: r.config.Start.Unix(), Fresh: true}
		r.label(&status.Info)
		status.Info = status.Clean()
		status.Host, _ = os.Hostname()
		status.Starting = !r.ended
	case r.isReading():
		status.Starting = !r.turnDueBy.IsZero() || r.engine.Starting()
	}
	status.Ended = r.ended
	r.feed.Publish(status)
}

// exit announces the last state if it is to show until it is seen, and otherwise clears the pane.
func (r *run) exit(code int, signal syscall.Signal) {
	event, wasReading := engine.Event{At: r.now, Kind: engine.Exit, Data: engine.ExitData(code, signal)}, r.isReading()
	r.ended = true // From here on a change is not announced as it comes, since only the last may remain.
	r.recorder.write(event)
	r.viewers.tell()
	switch {
	case wasReading && r.guard(func() { r.engine.Apply(event) }) && r.engine.Remains():
		r.current.Ended = true
		r.announcer.announce(r.current)
		r.display.show(r.current)
	case r.current.State != "":
		r.announcer.clear()
	}
}
