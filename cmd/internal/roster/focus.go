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
	if r.Wrapper != nil {
		return focus.Agent(*r.Wrapper)
	}
	ctx, cancel := context.WithTimeout(ctx, focusWithin)
	defer cancel()
	if err := r.Spot.Pane.Control.Focus(ctx, r.Spot.Record); err != nil {
		return fmt.Errorf("cannot go to %s: %w", r.Label(), err)
	}
	return nil
}
