package wrap

import (
	"context"
	"errors"
	"slices"

	"aw/emit"
	"aw/wrap/internal/control"
)

var (
	// ErrExited says that the agent left before it did what was waited for.
	ErrExited = errors.New("the agent has exited")
	// ErrRefused says that a prompt was not submitted, because that was not safe.
	ErrRefused = errors.New("refused")
)

// Wait blocks until the agent is in one of the states or, with none, until it no longer works.
func (a Agent) Wait(ctx context.Context, states ...emit.State) (emit.Info, error) {
	return a.follow(ctx, request{Op: askChanges}, func(now standing) bool {
		if len(states) == 0 {
			return hasStopped(now)
		}
		return !now.Starting && slices.Contains(states, now.State) && (!now.Ended || now.State.Spec().UntilSeen)
	})
}

func hasStopped(now standing) bool {
	return !now.Starting && !now.Ended && now.State != emit.Working && now.State != emit.Unknown
}

// Prompt pastes text into the agent and submits it. With wait it returns once the turn has stopped.
func (a Agent) Prompt(ctx context.Context, text string, wait bool) (emit.Info, error) {
	text, err := cleanPrompt(text)
	if err != nil {
		return emit.Info{}, err
	}
	// Text that comes before an agent is ready is lost.
	if _, err := a.follow(ctx, request{Op: askChanges}, func(now standing) bool { return !now.Starting }); err != nil {
		return emit.Info{}, err
	}
	return a.follow(ctx, request{Op: askPrompt, Text: text, Follow: true}, func(now standing) bool { return !wait || hasStopped(now) })
}

func (a Agent) follow(ctx context.Context, r request, enough func(standing) bool) (emit.Info, error) {
	last := a.Info
	call, err := control.Ask(ctx, a.socket, r)
	if err == nil {
		defer call.Close()
	}
	for err == nil {
		var answer response
		if answer, err = next(call); answer.Standing == nil {
			continue
		}
		if last = answer.Standing.Info; enough(*answer.Standing) {
			return last, nil
		}
	}
	if errors.Is(err, control.ErrGone) {
		err = ErrExited
	}
	return last, err
}
