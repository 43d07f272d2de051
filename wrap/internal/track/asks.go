package track

import (
	"cmp"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// overruled is how long a busy screen must contradict a hook.
const overruled = time.Second

// asks says whether the agent waits for the user, and announces it.
func (t *Tracker) asks() bool {
	onScreen := t.sign.isRequest() && (t.sign.Says == detect.Waiting || !t.menu) && t.screenMayAsk()
	switch {
	case t.request != nil && t.requestStands():
		next := Status{Reason: t.request.Reason, Message: t.request.Message, Kind: t.request.Kind}
		if t.sign.isRequest() {
			next.Message, next.Kind = cmp.Or(next.Message, t.sign.Message), cmp.Or(next.Kind, t.sign.Kind)
		}
		t.wait(next)
	case onScreen && (t.status.State == emit.Waiting || t.elapsed(glimpse, t.signAt)):
		t.wait(t.sign.status())
	case onScreen:
	case t.status.State != emit.Waiting:
		return false
	default:
		// Scrolling can hide a dialog whole; it is over once it is answered or the agent moves on.
		return !t.answered && t.led == nil && t.request == nil && t.promptSeen && !t.screen.Prompt && !t.sign.says().Busy() &&
			t.user.viewAt.After(t.status.Since)
	}
	return true
}

// screenMayAsk keeps a guess from overruling a program that reports for itself. It may still know a plan dialog
// from the finish that is reported with it.
func (t *Tracker) screenMayAsk() bool {
	if t.led == nil || t.sign.Says == detect.Waiting && t.options.OwnRules {
		return true
	}
	return t.led.Source == detect.FromStatus && (t.led.Says == detect.Waiting || t.led.Says == detect.Done && t.turn != nil)
}

func (t *Tracker) requestStands() bool {
	switch {
	case !t.repliedAt.IsZero() && t.elapsed(flash, t.repliedAt): // The program gets a moment to say what came of it.
		t.request = nil
		return false
	case t.led != nil && t.led.Says == detect.Waiting:
		return true
	case t.sign.isRequest():
		return true
	case t.sign.says() == detect.Working && t.request.Source == detect.FromHook:
		// Another hook or a rule may have answered for the user.
		if t.elapsed(overruled, t.reportedAt) {
			t.request = nil
		}
		return false
	case t.screen.Prompt && t.promptAt.After(t.reportedAt) && t.status.State == emit.Waiting && t.status.Since.Before(t.promptAt):
		t.request = nil // Its dialog has come and gone.
		return false
	case t.request.Source == detect.FromHook && t.now.Sub(t.user.openerAt) < keyWindow && t.turn == nil:
		t.request = nil // The user's own command has opened it.
		return false
	}
	return t.status.State == emit.Waiting || t.request.Source == fromState || t.elapsed(flash, t.reportedAt)
}

func (t *Tracker) wait(next Status) {
	// The screen may still show a dialog whose answer has already been acted on.
	if t.turn != nil && (t.status.State != emit.Waiting || !t.answered) {
		next.Worked = t.turn.pause(t.now)
	}
	if t.status.State != emit.Waiting {
		next.State, t.answered, t.user.moved = emit.Waiting, false, false
		t.enter(next)
		return
	}
	if t.answered {
		return
	}
	t.revise(func(s *Status) {
		if s.Message == "" || next.Message != "" && t.request != nil && t.request.Source == fromState {
			s.Message = next.Message
		}
		if s.Kind == "" {
			s.Kind = next.Kind
		}
	})
}
