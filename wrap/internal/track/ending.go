package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// unreadable is how long a screen may hide all evidence of an open turn before the state is unknown.
const unreadable = time.Minute

// outcomeOnScreen says that the transcript's last item tells how this turn ended.
func (t *Tracker) outcomeOnScreen() bool {
	return t.sign.says().Outcome() && (t.turn.marked && t.turn.worked || t.screen.Transcript != t.turn.opening)
}

// turnIsOver weighs the evidence, strongest first, and names what decided.
func (t *Tracker) turnIsOver() (reason string, over bool) {
	u, settle, quiet := t.turn, t.options.Settle, t.options.Quiet
	busyAt := latest(u.busyAt, u.resumed)
	switch {
	case u.ending != nil:
		return u.ending.Reason, t.reportSettled()
	case t.busy(), t.led == nil && t.screen.BusyOffScreen:
		return "", false
	case t.led != nil && u.held != "":
		// A lost report must not spin for ever, but only a plain outcome is believed over the program.
		plain := t.options.OwnRules && t.outcomeOnScreen()
		return "quiet", plain && t.elapsed(2*quiet, t.signAt, t.changedAt, t.reportedAt)
	case t.led != nil && u.paused && t.led.Says == detect.Waiting:
		return "", false // Answered, and the program has yet to say what came of it.
	case t.outcomeOnScreen() && (t.screen.Prompt || !t.promptSeen || t.sign.Says == detect.Done):
		return "screen:" + t.sign.ID, t.elapsed(settle, t.signAt, u.heldAt, busyAt)
	case !u.shown && u.held == "":
		return "", t.guessExpired()
	case u.offScreen || u.steady && t.screen.Prompt:
		return "busy-sign-gone", t.elapsed(settle, busyAt, u.heldAt) && t.elapsed(2*settle, u.resumed)
	case t.promptSeen && !t.screen.Prompt:
		t.holdHidden(busyAt)
		return "", false
	case u.marked && t.sign.says() == detect.Ready:
		return "screen:" + t.sign.ID, t.elapsed(settle, busyAt, t.changedAt, u.heldAt)
	case t.refused() && t.screen.Prompt:
		return "key:refusal", t.elapsed(2*settle, t.user.refusedAt, t.changedAt)
	case u.held != "", t.screen.Scrolled, t.markScrolledAway():
		t.holdHidden(busyAt)
		return "", false
	case t.screen.LinePrompt && t.promptAt.After(u.began):
		return "prompt-returned", t.elapsed(settle, t.promptAt, busyAt)
	case !t.options.OwnRules && u.marked && !u.markHeadsText && !u.grewUnmarked() && !t.draftHidesMark():
		return "busy-sign-gone", t.elapsed(2*settle, busyAt, t.changedAt, t.user.viewAt)
	}
	return "quiet", t.elapsed(quiet, busyAt, t.changedAt)
}

// markScrolledAway says that the busy sign went just as the user scrolled back, and that they are still there.
func (t *Tracker) markScrolledAway() bool {
	u, scrolledAt := t.turn, t.user.scrolledUpAt
	return u.marked && u.mark.In.IsTranscript() && scrolledAt.After(u.began) && u.busyAt.Sub(scrolledAt).Abs() < keyWindow
}

// draftHidesMark says that the busy sign may have gone only because the user is typing.
func (t *Tracker) draftHidesMark() bool {
	u := t.turn
	return t.user.typed > 0 && (u.mark != u.markBeforeDraft || u.busyAt.Sub(t.user.draftAt) < echo)
}

// holdHidden keeps a turn open that the screen says nothing about, but does not let it spin for ever.
func (t *Tracker) holdHidden(busyAt time.Time) {
	if t.turn.held == "" && t.elapsed(unreadable, t.changedAt, busyAt) {
		t.enter(Status{State: emit.Unknown, Reason: "hidden"})
	}
}

func (t *Tracker) reportSettled() bool {
	u := t.turn
	switch {
	case t.led != nil && t.led.Source == fromState:
		return true
	case t.led != nil:
		// The screen that refines the report is drawn with it.
		return t.elapsed(t.options.Settle/2, u.endingAt)
	}
	return !t.busy() && t.elapsed(t.options.Settle, u.endingAt, u.busyAt)
}

// guessExpired drops a turn that an Enter began and nothing bore out.
func (t *Tracker) guessExpired() bool {
	u := t.turn
	backAtPrompt := t.screen.LinePrompt && t.screen.Transcript != u.opening && !u.worked
	return backAtPrompt && t.elapsed(t.options.Settle, t.changedAt) || !u.worked && t.elapsed(t.options.Quiet, u.began)
}

// refused says that the work stopped just after a key that interrupts or denies.
func (t *Tracker) refused() bool {
	u, at := t.turn, t.user.refusedAt
	lastWork := u.busyAt
	switch {
	case u.ending != nil:
		lastWork = u.endingAt
	case !u.marked || u.grewUnmarked():
		lastWork = latest(lastWork, t.changedAt)
	}
	return at.After(u.began) && at.After(t.user.submitAt) && lastWork.Sub(at) < t.user.patience
}

func (t *Tracker) finish(reason string) {
	u := t.turn
	says, status := t.outcome(reason)
	status.Worked = u.workedBy(latest(u.busyAt, u.endingAt, t.changedAt))
	if status.Background == 0 {
		status.Background = t.screen.Background
	}
	switch says {
	case detect.Limited:
		t.enterLimit(status, t.limitText(), u.reportedReset())
	case detect.Done, detect.Error:
		status.State = emit.State(says)
		if says == detect.Done {
			t.limit = limit{}
		}
		t.announce(status)
	default:
		if u.shown || u.ending != nil && u.ending.Source == fromState {
			status.State, status.Message = emit.Idle, ""
			t.enter(status)
		}
	}
	t.turn = nil
}

// outcome says how the turn ended. Anything but Done, Error and Limited is a return to idle.
func (t *Tracker) outcome(reason string) (detect.Says, Status) {
	u := t.turn
	says, status := detect.Says(""), Status{Reason: reason}
	if u.ending != nil {
		says, status.Message, status.Background = u.ending.Says, u.ending.Message, u.ending.Background
		if t.led != nil && t.led.Source == fromState {
			return says, status
		}
	}
	// The screen makes an error a limit and a hook's finish an error; a status report is only made more exact.
	shown := t.sign.says()
	if !t.outcomeOnScreen() || t.led != nil && says != detect.Error && says != detect.Ready && says != "" {
		shown = ""
	}
	if gravity(shown) > gravity(says) || shown == says && shown != "" && shown != detect.Done && status.Message == "" {
		fromScreen := t.sign.status()
		says, status.Reason, status.Quote, status.Message = shown, fromScreen.Reason, fromScreen.Quote, fromScreen.Message
	}
	reported := u.ending != nil && u.ending.Says == says
	switch {
	case says == detect.Limited, says == detect.Interrupted, says == detect.Error && reported:
	case says == detect.Done && reported && (u.worked || u.held != "" || !u.paused):
	case says == detect.Done && u.ending == nil && (u.worked || u.sent && !u.paused):
	case t.refused():
		says, status.Reason = detect.Interrupted, "key:refusal"
	case says == detect.Error:
	case t.finishedUnannounced():
		says = detect.Done
	default:
		says = detect.Ready
	}
	return says, status
}

// finishedUnannounced says that a turn which merely stopped was a whole one.
func (t *Tracker) finishedUnannounced() bool {
	u := t.turn
	if u.ending != nil && u.ending.Says == detect.Ready && (t.tellsFinish || !t.options.OwnRules) {
		return false
	}
	lineDone := t.screen.LinePrompt && u.sent && u.shown && t.promptAt.Sub(u.resumed) >= sustained
	real := u.prompted || u.sure || u.held != ""
	return (u.worked || lineDone) && real && (!u.command || u.workedBy(latest(u.busyAt, u.endingAt, t.changedAt)) >= commandWork)
}

// Exit is how a program left.
type Exit uint8

// The ways to leave. Stopped is by a signal that asks a program to end.
const (
	Clean Exit = iota
	Stopped
	Failed
)

// Leave returns what remains to be seen once the program has exited, if anything.
func (t *Tracker) Leave(now time.Time, exit Exit, message string) (Status, bool) {
	t.now = now
	u := t.turn
	byUser := now.Sub(t.user.refusedAt) < submitWindow
	var worked time.Duration
	if u != nil {
		worked = u.workedBy(now)
	}
	switch {
	case exit == Stopped || byUser:
		return Status{}, false
	case exit == Failed:
		t.announce(Status{State: emit.Error, Reason: "exit:failed", Message: message, Worked: worked})
	case u != nil && (u.ending != nil || t.status.State == emit.Working && !u.command && now.Sub(t.user.keyAt) > keyWindow):
		t.finish("exit:clean")
	}
	return t.status, t.status.State.Spec().UntilSeen && !t.user.keyAt.After(t.status.At)
}
