package dotfile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const lockTimeout = 30 * time.Second

// Store is the private folder that holds the backups, and what undoing a change needs to know.
type Store struct {
	dir    string
	record struct {
		// Before has, for each edit in place, its file's text without it.
		Before map[string][]byte `json:"before"`
		// Created lists the folders that did not exist.
		Created []string `json:"created"`
		// Touched lists the files of a run that has not come to its end.
		Touched []string `json:"touched"`
	}
}

// OpenStore reads the record and writes nothing. Without a record, edits are undone by their marks alone.
func OpenStore(dir string) *Store {
	store := &Store{dir: dir}
	if text, err := os.ReadFile(store.recordPath()); err == nil {
		_ = json.Unmarshal(text, &store.record)
	}
	if store.record.Before == nil {
		store.record.Before = map[string][]byte{}
	}
	return store
}

// LockStore waits until no other aw is changing files. Only a locked store may write.
func LockStore(dir string) (store *Store, unlock func(), err error) {
	if err := makeDirs(filepath.Join(dir, "backups"), 0o700); err != nil {
		return nil, nil, fmt.Errorf("nothing was changed, as the folder for backups cannot be made: %w; set XDG_STATE_HOME to a folder that you can write", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "install.lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, nil, errors.New("another aw install or aw uninstall is still running; end it and try again")
	} else if err != nil {
		return nil, nil, fmt.Errorf("nothing was changed: %w; set XDG_STATE_HOME to a folder that you can write", err)
	}
	giveToFolderOwner(lock.Path())
	return OpenStore(dir), func() { _ = lock.Unlock() }, nil
}

func (s *Store) recordPath() string { return filepath.Join(s.dir, "install.json") }

func (s *Store) save() error {
	text, err := json.Marshal(s.record)
	if err == nil {
		err = writePrivate(s.recordPath(), string(text))
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written (%w)", s.recordPath(), err)
	}
	return nil
}

// Before is the text that was remembered for an edit, or nil.
func (s *Store) Before(edit string) *string {
	if text, ok := s.record.Before[edit]; ok {
		return new(string(text))
	}
	return nil
}

// Change is a file's next state.
type Change struct {
	File   File
	Text   string
	Delete bool
	// Remember maps each edit that is added to the file's text without it.
	Remember map[string]string
	// Forget lists the edits that are undone.
	Forget []string
}

// Apply makes a change and returns the backup's path, if there is one. Entries are added to the record before
// the file changes and removed after it, so an uninstall works at whatever point aw is killed.
func (s *Store) Apply(change Change) (backup string, err error) {
	if change.File.Exists() {
		if backup, err = s.backUp(change.File); err != nil {
			return "", fmt.Errorf("no backup can be written in %s (%w)", s.dir, err)
		}
	}
	for edit, text := range change.Remember {
		s.record.Before[edit] = []byte(text)
	}
	s.record.Touched = append(s.record.Touched, change.File.Real)
	s.record.Created = append(s.record.Created, missingDirs(filepath.Dir(change.File.Real))...)
	if err := s.save(); err != nil {
		return backup, err
	}
	if change.Delete {
		err = change.File.remove()
	} else {
		err = change.File.replace(change.Text)
	}
	if err != nil {
		return backup, err
	}
	for _, edit := range change.Forget {
		delete(s.record.Before, edit)
	}
	return backup, s.save()
}

// NeedsCleanUp reports that a run was killed, or is under way.
func (s *Store) NeedsCleanUp() bool { return len(s.record.Touched) > 0 }

// CleanUp removes the folders that Apply made and that are empty again, and what a killed run left behind.
func (s *Store) CleanUp() error {
	for _, path := range s.record.Touched {
		_ = os.Remove(tempPath(path))
	}
	s.record.Touched = nil
	slices.Sort(s.record.Created)
	s.record.Created = slices.Compact(s.record.Created)
	for _, path := range slices.Backward(s.record.Created) {
		_ = syscall.Rmdir(path)
	}
	s.record.Created = slices.DeleteFunc(s.record.Created, func(path string) bool {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist)
	})
	return s.save()
}

func (s *Store) backUp(f File) (string, error) {
	name := strings.TrimPrefix(filepath.Base(f.Real), ".")
	if !strings.HasPrefix(filepath.Base(f.Real), ".") {
		name = strings.TrimPrefix(filepath.Base(filepath.Dir(f.Real)), ".") + "-" + name
	}
	stem := filepath.Join(s.dir, "backups", name+"."+time.Now().Format("20060102-150405"))
	path := stem
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, writePrivate(path, f.Text)
		}
		path = fmt.Sprintf("%s-%d", stem, n)
	}
}

func writePrivate(path, text string) error {
	return writeAtomically(path, text, 0o600, func(*os.File) error { return nil })
}
