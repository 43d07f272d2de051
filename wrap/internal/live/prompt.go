package live

import (
	"context"
	"errors"
	"fmt"
	"strings"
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
	// commandPrefixes begin what an agent handles by itself, often with no turn.
	commandPrefixes = "/!#"
)

// Prompt delivers a prompt, after those that came before it.
func (w *Wrapper) Prompt(ctx context.Context, prompt control.Prompt) (*control.Subscription, error) {
	text, err := control.CleanPrompt(prompt.Text)
	if err != nil {
		return nil, err
	}
	d := &delivery{text: text, ownTurn: prompt.OwnTurn}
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

// The methods below make a run the target of a delivery.

func (r *run) look(afresh bool) view {
	v := view{now: r.now, ended: r.ended, blind: r.suspended || !r.reads(), unread: r.relay.Unread()}
	if v.blind {
		return v
	}
	if v.Typing = r.engine.Typing(r.now); afresh && v.Stale && !v.MidFrame {
		r.apply(engine.Event{At: r.now, Kind: engine.Look})
		v.Typing = r.engine.Typing(r.now)
	}
	r.publish()
	status := r.feed.Latest()
	v.state, v.starting, v.reason = status.State, status.Starting, r.reason
	return v
}

func (r *run) send(keys string) error {
	if err := r.relay.Send([]byte(keys)); err != nil {
		return err
	}
	r.apply(engine.Event{At: r.now, Kind: engine.Input, Data: []byte(keys)})
	return nil
}

func (r *run) takeBack() bool { return r.relay.DiscardUnread() }

func (r *run) expectTurn(text string) {
	r.prompted.episode = r.current.Episode
	r.prompted.turnDueBy = time.Time{}
	if r.engine.MarksTurns() && r.current.State != emit.Working && !strings.ContainsAny(strings.TrimSpace(text)[:1], commandPrefixes) {
		r.prompted.turnDueBy = r.now.Add(turnWithin)
	}
}
