package wrap

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"

	"github.com/fsnotify/fsnotify"
)

// recheckEvery is how often Watch looks for what raises no event: a wrapper that is stopped or resumed,
// and a folder that is back after it was removed.
const recheckEvery = 2 * time.Second

// Watch signals, until ctx ends, whenever List may have changed: an agent came, went or changed its state, or
// the glue noted something.
func Watch(ctx context.Context) (<-chan struct{}, error) {
	sockets, err := control.MakeFolder()
	if err != nil {
		return nil, err
	}
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	notes, _ := emit.MakeStateDir() // With no notes to watch, nothing is ever seen.
	changed := make(chan struct{}, 1)
	tell := func() {
		select {
		case changed <- struct{}{}:
		default: // A signal that is already pending will do.
		}
	}
	var stopped map[control.Socket]bool
	recheck := func() {
		for _, folder := range []string{sockets, notes} {
			if folder != "" && !slices.Contains(files.WatchList(), folder) {
				_ = files.Add(folder) // The next recheck tries again.
			}
		}
		stopped = subscribeToAll(ctx, stopped, tell)
	}
	recheck()
	go func() {
		defer files.Close()
		for ticks := time.Tick(recheckEvery); ; {
			select {
			case event := <-files.Events:
				if filepath.Dir(event.Name) == sockets {
					recheck()
				} else if filepath.Base(event.Name) == string(glueLog) {
					tell()
				}
			case <-files.Errors:
				recheck()
			case <-ticks:
				recheck()
			case <-ctx.Done():
				return
			}
		}
	}()
	return changed, nil
}

// subscribeToAll subscribes to each wrapper that is new since before. It returns all that there are,
// with whether each is stopped.
func subscribeToAll(ctx context.Context, before map[control.Socket]bool, tell func()) map[control.Socket]bool {
	sockets, _ := control.Sockets() // List reports the same error.
	stopped := map[control.Socket]bool{}
	for _, socket := range sockets {
		stopped[socket] = socket.Stopped()
		if _, known := before[socket]; known {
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
	if !maps.Equal(stopped, before) {
		tell()
	}
	return stopped
}
