package wrap

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"

	"github.com/fsnotify/fsnotify"
)

const (
	// firstListWithin is how long the first list is held back for a wrapper that has yet to answer.
	firstListWithin = 50 * time.Millisecond
	// A wrapper nudges before it stops. Follow looks after firstStopCheck, and at doubling intervals up to lastStopCheck.
	firstStopCheck = 25 * time.Millisecond
	lastStopCheck  = 2 * time.Second
)

// Watch signals, until ctx ends, whenever List may have changed: an agent came, went or changed its state, or
// the glue noted something.
func Watch(ctx context.Context) (<-chan struct{}, error) {
	changed := make(chan struct{}, 1)
	return changed, Follow(ctx, func([]Agent, error) {
		select {
		case changed <- struct{}{}:
		default: // A signal that is already pending will do.
		}
	})
}

// Follow returns at once. Until ctx ends, it calls show with the agents, in no order, and again whenever they may have
// changed. It never polls. A wrapper that does not answer delays no other, and is named in show's error.
func Follow(ctx context.Context, show func([]Agent, error)) error {
	sockets, err := control.MakeFolder()
	if err != nil {
		return err
	}
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", sockets, err)
	}
	f := &follower{files: files, sockets: sockets, wrappers: map[control.Socket]*followed{}, changes: make(chan func())}
	f.notes, _ = emit.MakeStateDir() // With no notes to watch, nothing is ever seen.
	go f.run(ctx, show)
	return nil
}

// follower is one call of Follow. Only run touches it; other goroutines send it changes.
type follower struct {
	files          *fsnotify.Watcher
	sockets, notes string
	wrappers       map[control.Socket]*followed
	changes        chan func()
}

// followed is what is known of one wrapper.
type followed struct {
	agent    Agent
	answered bool
	// late says that it has had its time to answer.
	late bool
	gone bool
	// stopped says that it was last seen stopped, and that a request is waiting for it to resume.
	stopped bool
}

func (f *follower) run(ctx context.Context, show func([]Agent, error)) {
	defer f.files.Close()
	var stopCheck <-chan time.Time
	var stopWait time.Duration
	f.scan(ctx)
	for held, changed := time.After(firstListWithin), true; ; {
		if changed {
			if agents, complete, err := f.list(ctx); complete || held == nil {
				held = nil
				show(agents, err)
			}
		}
		changed = true
		select {
		case <-ctx.Done():
			return
		case <-held:
			held = nil
		case change := <-f.changes:
			change()
		case <-f.files.Errors:
			f.scan(ctx)
		case <-stopCheck:
			if stopWait, stopCheck = 2*stopWait, nil; stopWait <= lastStopCheck {
				stopCheck = time.After(stopWait)
			}
		case event := <-f.files.Events:
			switch {
			case event.Name == f.sockets && event.Has(fsnotify.Chmod):
				stopWait, stopCheck = firstStopCheck, time.After(firstStopCheck)
			case filepath.Dir(event.Name) == f.notes:
				changed = filepath.Base(event.Name) == string(glueLog)
			default:
				f.scan(ctx)
			}
		}
	}
}

// scan watches the folders, and follows each wrapper that is new.
func (f *follower) scan(ctx context.Context) {
	f.watchFolders()
	sockets, _ := control.Sockets() // A folder that cannot be read has no wrapper that could be reached.
	for _, socket := range sockets {
		if f.wrappers[socket] == nil {
			f.wrappers[socket] = &followed{}
			go f.follow(ctx, socket, f.wrappers[socket])
		}
	}
	// One whose socket was removed is still there, and will put it back.
	maps.DeleteFunc(f.wrappers, func(socket control.Socket, w *followed) bool { return w.gone && !slices.Contains(sockets, socket) })
}

// watchFolders watches each folder or, while that is missing, the nearest one above it.
func (f *follower) watchFolders() {
	for before := []string(nil); ; {
		var wanted []string
		for _, folder := range []string{f.sockets, f.notes} {
			for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
				if _, err := os.Stat(folder); err == nil {
					wanted = append(wanted, folder)
					break
				}
			}
		}
		if slices.Equal(wanted, before) { // No folder was made while the one above it was being added.
			return
		}
		for _, folder := range f.files.WatchList() {
			if !slices.Contains(wanted, folder) {
				_ = f.files.Remove(folder)
			}
		}
		for _, folder := range wanted {
			_ = f.files.Add(folder) // If it has just gone, the next round finds the one above.
		}
		before = wanted
	}
}

func (f *follower) follow(ctx context.Context, socket control.Socket, w *followed) {
	defer time.AfterFunc(listWithin, func() { f.send(ctx, func() { w.late = true }) }).Stop()
	_, place, err := socket.Client().Status(ctx)
	if err == nil {
		_ = socket.Client().Await(ctx, func(status control.Status) bool {
			if !status.Ended {
				f.send(ctx, func() {
					w.agent, w.answered = Agent{Info: status.Info, PID: status.PID, Place: place, socket: socket}, true
				})
			}
			return status.Ended
		})
	} else if errors.Is(err, ErrExited) {
		socket.Sweep()
	}
	f.send(ctx, func() { w.gone = true })
}

// list also says whether each wrapper that runs has answered.
func (f *follower) list(ctx context.Context) (agents []Agent, complete bool, silent error) {
	complete = true
	for _, socket := range slices.Sorted(maps.Keys(f.wrappers)) {
		switch w := f.wrappers[socket]; {
		case w.gone:
		case socket.Stopped():
			if !w.stopped {
				w.stopped = true
				go func() {
					_, _, _ = socket.Client().Status(ctx) // Whatever it says, it runs again.
					f.send(ctx, func() { w.stopped = false })
				}()
			}
		case w.answered:
			agents = append(agents, w.agent)
		case w.late && !w.stopped:
			silent = errors.Join(silent, fmt.Errorf("the wrapper at %s does not answer", socket))
		default:
			complete = false
		}
	}
	addMarks(agents, time.Now())
	return agents, complete, silent
}

func (f *follower) send(ctx context.Context, change func()) {
	select {
	case f.changes <- change:
	case <-ctx.Done():
	}
}
