package track

import "time"

// A phase is where a program stands. It holds only the data that it needs.
type phase interface {
	// next says what follows from the evidence. It may hand the event on by calling another phase's next,
	// but those calls must never form a circle. The way back is always a move.
	next(e evidence) step
}

// A step is a phase's answer. The zero step says that a transition does not apply.
type step struct {
	phase phase
	// status is what to announce, with its reason. If it has no state, the last one stands.
	status Status
	// moves says that the phase is a new one, which is then asked in its turn.
	moves bool
	// deadline is when the answer may change although no event has come.
	deadline time.Time
}

func move(to phase, status Status) step { return step{phase: to, status: status, moves: true} }

// stay keeps a phase until the next event, or the first of the deadlines that is still to come.
func (e evidence) stay(p phase, deadlines ...time.Time) step {
	return step{phase: p, deadline: soonest(e.now, deadlines...)}
}

func (s step) showing(status Status) step {
	s.status = status
	return s
}

// first returns the first step that applies. A phase lists its transitions with it, the strongest first.
func first(steps ...step) step {
	for _, s := range steps {
		if s.phase != nil {
			return s
		}
	}
	return step{}
}

// turnOf returns the turn that is open in a phase, or nil.
func turnOf(p phase) *turn {
	switch p := awake(p).(type) {
	case guessed:
		return &p.turn
	case working:
		return &p.turn
	case ending:
		return &p.turn
	case asking:
		return p.turn
	}
	return nil
}
