package emit

import (
	"context"
	"iter"

	"aw/emit/internal/journal"
	"aw/emit/internal/tmux"
	"aw/emit/internal/tty"
)

// Process is what the system tells about one process: its parent, start time, name and terminal.
type Process = tty.Process

// Ancestry yields a process, then its parent, and so on. It stops at the first one that cannot be read.
func Ancestry(pid int) iter.Seq[Process] { return tty.Ancestry(pid) }

// AwaitExit returns nil once any process has ended. It fails when ctx ends, or if the system cannot tell.
func AwaitExit(ctx context.Context, pid int) error { return tty.AwaitExit(ctx, pid) }

// StateDir is the folder in which aw and its glue keep their logs and notes. It may not exist yet.
func StateDir() (string, error) { return journal.Folder() }

// MakeStateDir is StateDir, and creates the folder if need be.
func MakeStateDir() (string, error) { return journal.MakeFolder() }

// IsAnotherUsers says that root is running with another user's folder, as after sudo -E, and must make nothing at that path.
func IsAnotherUsers(path string) bool { return journal.IsAnotherUsers(path) }

// LogFile is the name of a bounded log of JSON lines in the StateDir.
type LogFile[Entry any] = journal.File[Entry]

// Quote makes one word of any text, for sh, bash and zsh, and of one line of text for tmux.
func Quote(text string) string { return tmux.Quote(text) }
