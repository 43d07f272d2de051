package panes

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"aw/emit"

	"github.com/fsnotify/fsnotify"
)

func (s terminals) Watch(ctx context.Context, changed func()) error {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	watchFolders := func() {
		for _, folder := range s.folders {
			// A terminal may start later. A folder that cannot be ours will have no listing that we would read.
			_ = os.Mkdir(filepath.Dir(folder), 0o700)
			if isOwn(filepath.Dir(folder), os.Lstat, 0o022) {
				_ = os.Mkdir(folder, 0o700)
				_ = files.Add(folder)
			}
		}
	}
	ended, followed := make(chan int), map[int]bool{}
	followTerminals := func() {
		for _, t := range s.running() {
			if !followed[t.pid] {
				followed[t.pid] = true
				go t.tellEnd(ctx, ended)
			}
		}
	}
	watchFolders()
	followTerminals()
	go func() {
		defer files.Close()
		for {
			select {
			case event := <-files.Events:
				if slices.Contains(s.folders, event.Name) {
					watchFolders() // The folder itself was removed, as by a cleaner of /tmp.
				} else if filepath.Ext(event.Name) != ".json" {
					continue
				}
			case <-files.Errors:
			case pid := <-ended:
				delete(followed, pid)
			case <-ctx.Done():
				return
			}
			followTerminals()
			changed()
		}
	}()
	return nil
}

// tellEnd sends the terminal's process id when it has ended. A terminal that is killed removes no file.
func (t terminal) tellEnd(ctx context.Context, ended chan<- int) {
	if emit.AwaitExit(ctx, t.pid) != nil {
		return
	}
	_ = os.Remove(t.path("json")) // Until its parent has noticed, it still has its process id.
	select {
	case ended <- t.pid:
	case <-ctx.Done():
	}
}
