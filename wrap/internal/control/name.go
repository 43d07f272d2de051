package control

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const (
	maxSameName = 1000
	nameSuffix  = ".name"
)

// nameLock is an open, locked file that keeps other wrappers from taking a name. The kernel frees it if the
// holder is killed. Its file is nil if the name is not held.
type nameLock struct{ file *os.File }

// claimName takes the first that is free of name, name-2 and so on. If locks fail, it returns name without holding it.
func claimName(dir, name string) (string, nameLock) {
	for n := 1; n <= maxSameName; n++ {
		candidate := name
		if n > 1 {
			candidate = fmt.Sprintf("%s-%d", name, n)
		}
		lock, err := lockName(namePath(dir, candidate))
		if err == nil {
			return candidate, lock
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			break
		}
	}
	return name, nameLock{}
}

func namePath(dir, name string) string {
	digest := sha256.Sum256([]byte(name))
	return filepath.Join(dir, fmt.Sprintf("%x%s", digest[:8], nameSuffix))
}

func lockName(path string) (nameLock, error) {
	for {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
		if err != nil {
			return nameLock{}, err
		}
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
			_ = file.Close()
			return nameLock{}, err
		}
		// The last holder may have removed the file between the open and the lock.
		if lock := (nameLock{file}); lock.holds() {
			return lock, nil
		}
		_ = file.Close()
	}
}

// holds says that the locked file is still the one at its path.
func (l nameLock) holds() bool {
	if l.file == nil {
		return false
	}
	locked, _ := l.file.Stat()
	current, err := os.Stat(l.file.Name())
	return err == nil && os.SameFile(locked, current)
}

func (l nameLock) release() {
	if l.holds() {
		_ = os.Remove(l.file.Name())
	}
	_ = l.file.Close() // A nil file only returns an error.
}

// NameIsHeld says that a wrapper has this name, even one that is stopped and cannot say so.
func NameIsHeld(name string) bool {
	file, err := os.Open(namePath(Folder(), name))
	if err != nil {
		return false
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// sweepNames removes the files of the names that nobody holds.
func sweepNames(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == nameSuffix {
			lock, _ := lockName(filepath.Join(dir, entry.Name()))
			lock.release()
		}
	}
}
