package live

import (
	"errors"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
)

const (
	// keyGap keeps two keys from being read as one sequence.
	keyGap = 300 * time.Millisecond
	// againAfter is when the keys are sent once more. The first Esc may only have closed a list, or left vim's insert mode.
	againAfter = 3 * time.Second
	rounds     = 2
	// stopWithin is how long a turn may take to stop after the last key.
	stopWithin = 10 * time.Second
)

// interruption stops one turn.
type interruption struct {
	began   time.Time
	episode string
	sent    int
	sentAt  time.Time
}

// Interrupt stops the turn that is under way, and returns once it has stopped.
func (w *Wrapper) Interrupt(cancelled <-chan struct{}) error {
	return w.press(cancelled, new(interruption).step)
}

func (i *interruption) step(r *run, keyboard keyboard) (stopped bool, err error) {
	if r.ended {
		return false, control.ErrExited
	}
	v := r.look(false)
	if i.began.IsZero() {
		i.began = r.now
	}
	if i.sent > 0 {
		return i.goOn(r, v, keyboard)
	}
	switch {
	case v.blind:
		return false, refusal("aw cannot see its screen just now")
	case len(r.engine.InterruptKeys()) == 0:
		return false, refusal("the rules for %s have no key that stops a turn; go to the agent, or set keys.interrupt in its rules", r.config.Agent)
	case v.state == emit.Waiting:
		return false, refusal("it is waiting in a dialog; answer no to that")
	case v.state != emit.Working && !v.starting:
		return false, refusal("it is %s, and has no turn to stop", v.state)
	case v.state == emit.Working && !v.InDialog:
		i.episode, err = r.current.Episode, i.sendNext(r, keyboard)
	}
	if err == nil && i.sent == 0 && r.now.Sub(i.began) > readyWithin {
		err = refusal("its prompt is not on the screen, so the key would go to something else; go to the agent")
	}
	return false, err
}

// goOn sends the other keys, and waits for the turn to end.
func (i *interruption) goOn(r *run, v view, keyboard keyboard) (stopped bool, err error) {
	waited := r.now.Sub(i.sentAt)
	switch {
	case v.blind:
	case v.state == emit.Waiting && waited > flicker:
		return false, errors.New("the key was sent, but a dialog has opened; look with aw read")
	case v.state != emit.Waiting && v.state != emit.Unknown && r.current.Episode != i.episode:
		return true, nil
	case v.InDialog || !v.LastKey.Equal(i.sentAt):
	case i.sent%len(r.engine.InterruptKeys()) > 0 && waited > keyGap:
		return false, i.sendNext(r, keyboard)
	case i.sent < rounds*len(r.engine.InterruptKeys()) && waited > againAfter && r.engine.ShowsWork():
		return false, i.sendNext(r, keyboard)
	}
	if waited > stopWithin {
		return false, errors.New("the key was sent, but the turn goes on; look with aw read")
	}
	return false, nil
}

// sendNext presses the next key if it can. A dialog that the rules have yet to read would take it for a no.
func (i *interruption) sendNext(r *run, keyboard keyboard) error {
	if r.engine.ShowsForm() {
		return nil
	}
	keys := r.engine.InterruptKeys()
	sent, err := keyboard(keys[i.sent%len(keys)].Bytes)
	if sent {
		i.sent, i.sentAt = i.sent+1, r.now
	}
	return err
}
