package relay

import (
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	stdin  = 0
	stdout = 1
	stderr = 2
)

// Terminal is the one that aw was started on.
type Terminal struct {
	// cooked holds the shell's modes while aw has the terminal raw.
	cooked *term.State
}

// FindTerminal returns the terminal once aw is its foreground job, or nil if there is none to relay.
// In the background the modes are those of the shell's line editor, which the agent must not inherit.
func FindTerminal() *Terminal {
	if !term.IsTerminal(stdin) || !term.IsTerminal(stdout) || !sameTerminal(stdin, stdout) {
		return nil
	}
	t := &Terminal{}
	if !t.inForeground() {
		waitForForeground()
		if !t.inForeground() {
			return nil
		}
	}
	return t
}

// Size is the terminal's size in cells, which may be zero.
func (t *Terminal) Size() (cols, rows int) {
	size := t.winsize()
	return int(size.Col), int(size.Row)
}

func (*Terminal) winsize() unix.Winsize {
	if size, err := unix.IoctlGetWinsize(stdout, unix.TIOCGWINSZ); err == nil {
		return *size
	}
	return unix.Winsize{}
}

// inForeground is also true of a terminal that does not control this process, where job control does not apply.
func (*Terminal) inForeground() bool {
	group, err := foregroundGroup(stdin)
	return err != nil || group == unix.Getpgrp()
}

func (*Terminal) alive() bool {
	return connected(stdout)
}

// makeRaw keeps the first modes that it found until restore is called.
func (t *Terminal) makeRaw() error {
	found, err := term.MakeRaw(stdin)
	if t.cooked == nil {
		t.cooked = found
	}
	return err
}

func (t *Terminal) restore() {
	// In the background the modes are another job's, and setting them would stop aw.
	if t.cooked != nil && t.inForeground() {
		_ = term.Restore(stdin, t.cooked)
	}
	t.cooked = nil
}

// modesOf leaves out PENDIN, which is no setting: macOS turns it on by itself. On a PTY it would echo the keys that
// were typed ahead a second time.
func modesOf(fd int) (*unix.Termios, error) {
	modes, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil, err
	}
	modes.Lflag &^= unix.PENDIN
	return modes, nil
}

func isCanonical(fd int) bool {
	modes, err := modesOf(fd)
	return err == nil && modes.Lflag&unix.ICANON != 0
}

func foregroundGroup(fd int) (int, error) {
	group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	return int(int32(group)), err
}

// sameTerminal takes /dev/tty, which has a device number of its own, for any terminal.
func sameTerminal(a, b int) bool {
	var first, second, alias unix.Stat_t
	if !term.IsTerminal(a) || unix.Fstat(a, &first) != nil || unix.Fstat(b, &second) != nil {
		return false
	}
	return first.Rdev == second.Rdev ||
		unix.Stat("/dev/tty", &alias) == nil && (first.Rdev == alias.Rdev || second.Rdev == alias.Rdev)
}
