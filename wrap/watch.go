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
	tell := func() {
		select {
		case changed <- struct{}{}:
		default: // A signal that is already pending will do.
		}
	}
	go func() {
		defer files.Close()
		for subscribed := subscribeToAll(ctx, nil, tell); ; {
			select {
			case event := <-files.Events:
				if filepath.Dir(event.Name) == sockets {
					subscribed = subscribeToAll(ctx, subscribed, tell)
				} else if filepath.Base(event.Name) == glueLog {
					tell()
				}
			case <-files.Errors:
				subscribed = subscribeToAll(ctx, subscribed, tell)
			case <-ctx.Done():
				return
			}
		}
	}()
	return changed, nil
}

// subscribeToAll subscribes to each wrapper that is new since before, and returns all that there are.
func subscribeToAll(ctx context.Context, before map[control.Socket]bool, tell func()) map[control.Socket]bool {
	sockets, _ := control.Sockets() // List reports the same error.
	subscribed := map[control.Socket]bool{}
	for _, socket := range sockets {
		if subscribed[socket] = true; before[socket] {
			continue
		}
		go func() {
			defer tell()
			_ = socket.Client().Await(ctx, func(control.Status) bool {
				tell()
				return false
			})
		}()
	}
	return subscribed
}
