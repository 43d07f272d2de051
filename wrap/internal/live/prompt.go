package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
)

const (
	// A delivery takes a step this often at first, and less often the longer it has to wait.
	shortestPause = 20 * time.Millisecond
	longestPause  = 500 * time.Millisecond
	// turnWithin is how long after a prompt its turn is still expected to show.
	turnWithin = 10 * time.Second
)

// Prompt delivers a prompt, after those that came before it.
func (w *Wrapper) Prompt(ctx context.Context, prompt control.Prompt) (*control.Subscription, error) {
	text, err := control.CleanPrompt(prompt.Text)
	if err != nil {
		return nil, err
	}
	d := &delivery{text: text, ownTurn: prompt.OwnTurn || prompt.WhenFree, whenFree: prompt.WhenFree}
	if prompt.WithinMS > 0 {
		// The client cancels at this time too, but a wrapper that was stopped could act before it hears of that.
		d.deadline = time.Now().Add(time.Duration(prompt.WithinMS) * time.Millisecond)
	}
	select {
	case w.prompting <- struct{}{}:
		defer func() { <-w.prompting }()
	case <-ctx.Done():
		return nil, errTooLate
	}
	for began := time.Now(); ; time.Sleep(min(shortestPause+time.Since(began)/50, longestPause)) {
		var taken bool
		var failure error
		err := w.do(answerWithin, func(r *run) {
			d.cancelled = ctx.Err() != nil
			taken, failure = d.step(r)
		})
		switch {
		case taken:
			return w.feed.Subscribe(), nil
		case failure != nil:
			return nil, failure
		case err == nil, errors.Is(err, errBusy) && ctx.Err() == nil:
		case d.phase == entered:
			return nil, fmt.Errorf("%w; the prompt may have been submitted", err)
		default:
			return nil, fmt.Errorf("%w; the prompt was not submitted", err)
		}
	}
}

// look describes the agent. With readOutput, it first reads any output that is still unread.
func (r *run) look(readOutput bool) view {
	v := view{now: r.now, ended: r.ended, blind: r.suspended || !r.isReading(), unread: r.relay.Unread()}
	if v.blind {
		return v
	}
	if v.Typing = r.engine.Typing(r.now); readOutput && v.Stale && !v.MidFrame {
		r.apply(engine.Event{At: r.now, Kind: engine.Look})
		v.Typing = r.engine.Typing(r.now)
	}
	r.publish()
	status := r.feed.Latest()
	v.state, v.starting, v.reason = status.State, status.Starting || v.CatchingUp, r.reason
	return v
}

// send types keys into the agent, and tells the engine of them as if the user had.
func (r *run) send(keys string) error {
	if err := r.relay.Send([]byte(keys)); err != nil {
		return err
	}
	r.apply(engine.Event{At: r.now, Kind: engine.Input, Data: []byte(keys)})
	return nil
}

// expectTurn is called as text is submitted. Until its turn shows, the state from before must satisfy nobody who waits.
func (r *run) expectTurn(text string) {
	r.promptedIn, r.turnDueBy = r.current.Episode, time.Time{}
	if r.current.State != emit.Working && r.engine.ShowsTurnOf(text) {
		r.turnDueBy = r.now.Add(turnWithin)
	}
}
