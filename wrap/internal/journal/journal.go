// Package journal keeps private, bounded logs of JSON lines. They hold codes, never screen text or messages.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// RotateAt is the size past which a log becomes NAME.1, replacing the one before.
const RotateAt = 192 << 10

// MakeFolder creates the folder of aw's logs and notes if need be.
func MakeFolder() (string, error) {
	dir := folder()
	if dir == "" {
		return "", errors.New("there is no home folder; set HOME or XDG_STATE_HOME")
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func folder() string {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "aw")
	}
	if home, err := os.UserHomeDir(); err == nil && filepath.IsAbs(home) {
		return filepath.Join(home, ".local", "state", "aw")
	}
	return ""
}

// Append adds an entry with one write, so that several processes can share a log.
func Append(name string, entry any) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	dir, err := MakeFolder()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, name)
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
func Read[Entry any](name string) []Entry {
	var entries []Entry
	for _, file := range []string{name + ".1", name} {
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
	if folder() == "" {
		return nil
	}
	file, err := os.Open(filepath.Join(folder(), name))
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-2*RotateAt, io.SeekEnd) // It fails, as it should, on a shorter file.
	text, _ := io.ReadAll(io.LimitReader(file, 2*RotateAt))
	return text
}
