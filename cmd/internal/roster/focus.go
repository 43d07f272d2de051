package roster

import (
	"context"
	"fmt"
	"time"

	"aw/cmd/internal/focus"
)

// focusWithin is how long a host has to bring a pane to the front.
const focusWithin = 10 * time.Second

// Focus goes to a row's pane. It fails if the pane has not come to the front.
func Focus(ctx context.Context, r Row) error {
	switch {
	case r.Wrapper != nil && r.via() == "":
		return focus.Agent(*r.Wrapper)
	case r.Spot == nil:
		return fmt.Errorf("cannot go to %s: no pane of this machine shows it; log in to %s, and attach to its tmux", r.Label(), r.via())
	}
	ctx, cancel := context.WithTimeout(ctx, focusWithin)
	defer cancel()
	if err := r.Spot.Pane.Control.Focus(ctx, r.Spot.Record); err != nil {
		return fmt.Errorf("cannot go to %s: %w", r.Label(), err)
	}
	return nil
}
