package control

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const maxNamesakes = 1000

// Name is a name that no other wrapper of this user holds. The kernel frees it if the holder is killed.
type Name struct {
	Text string
	lock *os.File
}

// ClaimName takes the first that is free of name, name-2 and so on. If locks fail it returns name, unheld.
func ClaimName(dir, name string) Name {
	for n := 1; n <= maxNamesakes; n++ {
		text := name
		if n > 1 {
			text = fmt.Sprintf("%s-%d", name, n)
		}
		digest := sha256.Sum256([]byte(text))
		lock, err := lockFile(filepath.Join(dir, fmt.Sprintf("%x.name", digest[:8])))
		if err == nil {
			return Name{text, lock}
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			break
		}
	}
	return Name{Text: name}
}

func lockFile(path string) (*os.File, error) {
	for {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
		if err != nil {
			return nil, err
		}
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
			_ = file.Close()
			return nil, err
		}
		// The last holder may have removed the file between the open and the lock.
		held, _ := file.Stat()
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return file, nil
		}
		_ = file.Close()
	}
}

// Release frees the name.
func (n Name) Release() {
	if n.lock != nil {
		_ = os.Remove(n.lock.Name())
		_ = n.lock.Close()
	}
}
