package track

import (
	"time"

	"aw/emit"
)

// Exit is how a program left.
type Exit uint8

// The ways to leave. Stopped is by a signal that asks a program to end.
const (
	Clean Exit = iota
	Stopped
	Failed
)

// Leave ends the tracking. It returns the last status, and whether that should show until the user has seen it.
func (t *Tracker) Leave(now time.Time, exit Exit, message string) (Status, bool) {
	if byUser := now.Sub(t.user.refusal.at) < submitWindow; byUser || exit == Stopped {
		return Status{}, false
	}
	t.phase = awake(t.phase)
	if e := t.weigh(now, news{}); exit == Failed {
		t.take(now, fail(t.phase, message, e))
	} else {
		t.take(now, first(finishByExit(t.phase, e), e.stay(t.phase)))
	}
	shown := t.history.Shown
	return shown, shown.State.Spec().UntilSeen && !t.user.keyAt.After(shown.At)
}

func fail(from phase, message string, e evidence) step {
	status := Status{State: emit.Error, Reason: "exit:failed", Message: message}
	if open := turnOf(from); open != nil {
		status.Worked = open.clock.at(e.now)
	}
	return move(resting{}, status)
}

// finishByExit takes a clean exit for the end of the open turn, unless the user has told the program to leave.
func finishByExit(from phase, e evidence) step {
	const reason = "exit:clean"
	switch p := from.(type) {
	case ending:
		return finish(p.turn, &p.end, reason, p.before, e)
	case asking:
		if p.end != nil {
			return finish(*p.turn, p.end, reason, resting{}, e)
		}
	case working:
		if e.history.Shown.State == emit.Working && !p.turn.line.isCommand && e.now.Sub(e.user.keyAt) > keyWindow {
			return finish(p.turn, nil, reason, nil, e)
		}
	}
	return step{}
}
