package emit

import (
	"errors"
	"iter"
	"os"
	"path/filepath"

	"aw/emit/internal/tmux"
	"aw/emit/internal/tty"
)

// Process is what the system tells about one process: its parent, start time, name and terminal.
type Process = tty.Process

// Ancestry yields a process, then its parent, and so on. It stops at the first one that cannot be read.
func Ancestry(pid int) iter.Seq[Process] { return tty.Ancestry(pid) }

// StateDir is the folder in which aw and its glue keep their logs and notes. It may not exist yet.
func StateDir() (string, error) {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "aw"), nil
	}
	if home := os.Getenv("HOME"); filepath.IsAbs(home) {
		return filepath.Join(home, ".local", "state", "aw"), nil
	}
	return "", errors.New("there is no home folder; set HOME or XDG_STATE_HOME")
}

// Quote makes one word of any text, for sh, bash and zsh, and of one line of text for tmux.
func Quote(text string) string { return tmux.Quote(text) }
