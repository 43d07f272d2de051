package wrap

import (
	"context"
	"errors"
	"path/filepath"

	"aw/wrap/internal/control"
	"aw/wrap/internal/journal"

	"github.com/fsnotify/fsnotify"
)

// Watch signals, until ctx ends, whenever List may have changed: an agent came, went or changed its state, or
// the glue noted something.
func Watch(ctx context.Context) (<-chan struct{}, error) {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	sockets, err := control.MakeFolder()
	if err == nil {
		err = files.Add(sockets)
	}
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	if notes, err := journal.MakeFolder(); err == nil {
		_ = files.Add(notes) // With no notes to watch, nothing is ever seen.
	}
	changed := make(chan struct{}, 1)
	go func() {
		defer files.Close()
		for followed := followAll(ctx, nil, changed); ; {
			select {
			case event := <-files.Events:
				if filepath.Dir(event.Name) == sockets {
					followed = followAll(ctx, followed, changed)
				} else if filepath.Base(event.Name) == glueLog {
					nudge(changed)
				}
			case <-files.Errors:
				followed = followAll(ctx, followed, changed)
			case <-ctx.Done():
				return
			}
		}
	}()
	return changed, nil
}

// followAll follows each wrapper that is not followed yet, and returns all that are.
func followAll(ctx context.Context, before map[string]bool, changed chan<- struct{}) map[string]bool {
	sockets, _ := control.Sockets() // List reports the same error.
	followed := map[string]bool{}
	for _, socket := range sockets {
		if followed[socket] = true; before[socket] {
			continue
		}
		go func() {
			defer nudge(changed)
			_, _ = Agent{socket: socket}.follow(ctx, request{Op: askChanges}, func(standing) bool {
				nudge(changed)
				return false
			})
		}()
	}
	return followed
}
