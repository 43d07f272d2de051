package relay

import (
	"os"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// agentPTY is the terminal that the agent gets.
type agentPTY struct {
	master, slave int
}

func openPTY() (agentPTY, error) {
	master, slave, err := pty.Open()
	if err != nil {
		return agentPTY{}, err
	}
	defer master.Close()
	defer slave.Close()
	var p agentPTY
	if p.master, err = dupBare(master, true); err != nil {
		return p, err
	}
	p.slave, err = dupBare(slave, false)
	return p, err
}

// dupBare returns a descriptor that outlives the file, and that Go's poller does not know.
func dupBare(file *os.File, nonblocking bool) (int, error) {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return noFD, err
	}
	return fd, unix.SetNonblock(fd, nonblocking)
}

// prepare gives the PTY its modes and the keys that were typed ahead, and returns the keys that did not fit.
// The terminal has already echoed and translated those keys, so the PTY must not do it again.
func (p agentPTY) prepare(modes unix.Termios, keys []byte) ([]byte, error) {
	if len(keys) > 0 {
		silent := modes
		silent.Lflag &^= unix.ECHO | unix.ECHONL
		silent.Iflag &^= unix.ICRNL
		if err := unix.IoctlSetTermios(p.slave, setTermios, &silent); err != nil {
			return nil, err
		}
		n, _ := unix.Write(p.master, keys)
		keys = keys[max(n, 0):]
		p.hasInput() // This makes Linux take the keys in now, while echo is off.
	}
	return keys, unix.IoctlSetTermios(p.slave, setTermios, &modes)
}

// hasInput reports whether a read by the agent would return something. Unlike FIONREAD on Linux, it also sees
// what was written a moment ago.
func (p agentPTY) hasInput() bool {
	ready, _ := waitFor(p.slave, toRead, noFD, 0)
	return ready
}

func (p agentPTY) resize(size unix.Winsize) {
	_ = unix.IoctlSetWinsize(p.master, unix.TIOCSWINSZ, &size)
}

// hangUp closes the master but keeps its number taken, since the loops may be about to use it.
func (p agentPTY) hangUp() {
	if null, err := unix.Open(os.DevNull, unix.O_RDWR|unix.O_CLOEXEC, 0); err == nil {
		_ = unix.Dup2(null, p.master)
		unix.CloseOnExec(p.master)
		_ = unix.Close(null)
	}
}
