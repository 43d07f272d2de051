// Package journal keeps private, bounded logs of JSON lines. They hold codes, never screen text or messages.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// RotateAt is the size past which a log becomes NAME.1, replacing the one before.
const RotateAt = 192 << 10

// Folder is where aw and its glue keep their logs and notes. It may not exist yet.
func Folder() (string, error) {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "aw"), nil
	}
	if home := os.Getenv("HOME"); filepath.IsAbs(home) {
		return filepath.Join(home, ".local", "state", "aw"), nil
	}
	return "", errors.New("there is no home folder; set HOME or XDG_STATE_HOME")
}

// MakeFolder creates the folder of aw's logs and notes if need be.
func MakeFolder() (string, error) {
	dir, err := Folder()
	if err != nil {
		return "", err
	}
	if IsAnotherUsers(dir) {
		return "", fmt.Errorf("%s is another user's; as root, set HOME to root's own, as sudo -H does", dir)
	}
	return dir, os.MkdirAll(dir, 0o700)
}

// IsAnotherUsers says that root is running with another user's folder, as after sudo -E. Whatever root made
// at that path would be closed to the user from then on.
func IsAnotherUsers(path string) bool {
	if os.Geteuid() != 0 {
		return false
	}
	var stat syscall.Stat_t
	for syscall.Stat(path, &stat) != nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return stat.Uid != 0
}

// File is the name of a log in the folder.
type File[Entry any] string

// Append adds an entry with one write, so that several processes can share a log.
func (name File[Entry]) Append(entry Entry) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	dir, err := MakeFolder()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, string(name))
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(line)) >= RotateAt {
		_ = os.Rename(path, path+".1") // Another writer may just have done it.
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// Read returns a log's entries, oldest first, without any that is damaged.
func (name File[Entry]) Read() []Entry {
	var entries []Entry
	for _, file := range []string{string(name) + ".1", string(name)} {
		for line := range bytes.Lines(tail(file)) {
			var entry Entry
			if json.Unmarshal(line, &entry) == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func tail(name string) []byte {
	dir, err := Folder()
	if err != nil {
		return nil
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-2*RotateAt, io.SeekEnd) // It fails, as it should, on a shorter file.
	text, _ := io.ReadAll(io.LimitReader(file, 2*RotateAt))
	return text
}
