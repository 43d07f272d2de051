package live

import (
	"errors"
	"fmt"
	"time"

	"aw/wrap/internal/engine"
)

// pressEvery is the time between two steps. It is shorter than a frame of an animation, so that one falls between two frames.
const pressEvery = 10 * time.Millisecond

// keyboard sends keys to the agent, unless a byte has passed either way that the engine has not been given.
type keyboard func(keys string) (sent bool, err error)

// press runs a step in the loop until it is done or fails. It is for keys that are right only for one screen.
// Once the client has gone, the step can send no more keys.
func (w *Wrapper) press(cancelled <-chan struct{}, step func(*run, keyboard) (done bool, err error)) error {
	for hasSent := false; ; time.Sleep(pressEvery) {
		var done bool
		var failure error
		mark := w.relay.Mark() // The loop catches up with all before the mark, and only then takes the step.
		err := w.do(answerWithin, func(r *run) {
			done, failure = step(r, func(keys string) (bool, error) {
				select {
				case <-cancelled:
					return false, errors.New("the request was cancelled")
				default:
				}
				if !r.relay.SendIfStill([]byte(keys), mark) {
					return false, nil
				}
				hasSent = true
				r.apply(engine.Event{At: r.now, Kind: engine.Input, Data: []byte(keys)})
				return true, nil
			})
		})
		switch {
		case err != nil && hasSent:
			return fmt.Errorf("%w; a key was sent", err)
		case err != nil:
			return refusal("%v", err)
		case done || failure != nil:
			return failure
		}
	}
}
