package wrap

import (
	"context"
	"errors"
	"time"

	"aw/wrap/internal/control"
)

// View is an agent's screen in its own colours, with the dialog on it if there is one.
type View = control.View

// Dialog is an approval or a question that an agent waits in.
type Dialog = control.Dialog

// WatchView calls show with the agent's screen, and again whenever that has changed, up to ten times a second.
// It returns when ctx ends or the agent exits.
func (a Agent) WatchView(ctx context.Context, show func(View)) error {
	return a.client().WatchView(ctx, func(view View) bool {
		show(view)
		return false
	})
}

// Answer says "yes", "no" or an option's number to the dialog of an episode, and returns once that dialog has closed.
// With no episode it answers the dialog that is open. If the error is ErrRefused, no answer was sent.
func (a Agent) Answer(ctx context.Context, word, episode string) error {
	if a.socket.IsAncestor() {
		return control.Error{Kind: ErrRefused, Message: "refused: an agent cannot answer its own dialog; run this in another pane"}
	}
	return patiently(ctx, func(ctx context.Context) error {
		return a.client().Answer(ctx, control.Answer{Word: word, Episode: episode})
	})
}

// Interrupt stops the agent's turn, and returns once it has stopped. If the error is ErrRefused, no key was sent.
func (a Agent) Interrupt(ctx context.Context) error {
	return patiently(ctx, a.client().Interrupt)
}

// workWithin is longer than a wrapper takes to send keys and to see what comes of them, or to read transcripts.
const workWithin = 30 * time.Second

func patiently(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, workWithin, errSilent)
	defer cancel()
	err := request(ctx)
	if err != nil && errors.Is(context.Cause(ctx), errSilent) {
		return errSilent
	}
	return err
}
