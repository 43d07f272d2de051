package termtest

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// Terminal is a program on a PTY whose output is kept.
type Terminal struct {
	t   testing.TB
	Cmd *exec.Cmd
	// PTY is the master. Its Fd method would make it blocking, after which it can no longer hang up.
	PTY *os.File
	// TTY is the program's end, open until Run.
	TTY    *os.File
	exited chan struct{}

	mu      sync.Mutex
	output  strings.Builder
	stalled chan struct{}
}

// Start runs a program on a PTY of 100 by 30 cells until the test ends.
func (h *Home) Start(argv ...string) *Terminal {
	h.t.Helper()
	return h.StartSized(pty.Winsize{Cols: 100, Rows: 30}, argv...)
}

// StartSized is Start with a size.
func (h *Home) StartSized(size pty.Winsize, argv ...string) *Terminal {
	h.t.Helper()
	term := h.Open(size)
	term.Run(h.Command(argv...))
	return term
}

// Open makes a terminal on which nothing runs yet.
func (h *Home) Open(size pty.Winsize) *Terminal {
	h.t.Helper()
	master, slave, err := pty.Open()
	if err != nil {
		h.t.Fatal(err)
	}
	defer master.Close()
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		h.t.Fatal(err)
	}
	term := &Terminal{t: h.t, PTY: os.NewFile(uintptr(fd), "pty"), TTY: slave, exited: make(chan struct{})}
	h.t.Cleanup(func() {
		term.Unstall()
		term.HangUp()
		_ = slave.Close()
	})
	term.Resize(size)
	go term.keepOutput()
	return term
}

// Run starts a program as the terminal's session leader, on the terminal wherever cmd names no other stream.
func (term *Terminal) Run(cmd *exec.Cmd) {
	term.t.Helper()
	term.Cmd = cmd
	cmd.Stdin = cmp.Or[io.Reader](cmd.Stdin, term.TTY)
	cmd.Stdout = cmp.Or[io.Writer](cmd.Stdout, term.TTY)
	cmd.Stderr = cmp.Or[io.Writer](cmd.Stderr, term.TTY)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		term.t.Fatal(err)
	}
	_ = term.TTY.Close()
	go func() {
		_ = cmd.Wait()
		close(term.exited)
	}()
	term.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		term.Unstall() // On macOS the exit waits until the output has been read.
		<-term.exited
	})
}

func (term *Terminal) keepOutput() {
	conn, _ := term.PTY.SyscallConn()
	for open := true; open; {
		var stalled chan struct{}
		err := conn.Read(func(fd uintptr) bool {
			stalled, open = term.readWaiting(int(fd))
			return stalled != nil || !open
		})
		if err != nil {
			return
		}
		if stalled != nil {
			<-stalled
		}
	}
}

// readWaiting keeps all the output that can be read at once, unless the terminal is stalled.
func (term *Terminal) readWaiting(fd int) (stalled chan struct{}, open bool) {
	var buffer [4096]byte
	for {
		term.mu.Lock()
		if stalled = term.stalled; stalled != nil {
			term.mu.Unlock()
			return stalled, true
		}
		n, err := unix.Read(fd, buffer[:])
		term.output.Write(buffer[:max(n, 0)])
		term.mu.Unlock()
		if n <= 0 && !errors.Is(err, unix.EINTR) {
			return nil, errors.Is(err, unix.EAGAIN)
		}
	}
}

// Stall stops reading the output, like a frozen terminal or a dead ssh link.
func (term *Terminal) Stall() {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.stalled = make(chan struct{})
}

// Unstall reads on.
func (term *Terminal) Unstall() {
	term.mu.Lock()
	defer term.mu.Unlock()
	if term.stalled != nil {
		close(term.stalled)
		term.stalled = nil
	}
}

// HangUp closes the terminal, like a window's close button.
func (term *Terminal) HangUp() {
	_ = term.PTY.Close()
}

// Resize changes the terminal's size.
func (term *Terminal) Resize(size pty.Winsize) {
	term.t.Helper()
	term.control(func(fd int) error {
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: size.Rows, Col: size.Cols, Xpixel: size.X, Ypixel: size.Y})
	})
}

// Modes returns the terminal's line settings, to compare with earlier ones. It leaves out PENDIN, which macOS sets by
// itself when a terminal leaves raw mode.
func (term *Terminal) Modes() (modes unix.Termios) {
	term.t.Helper()
	term.control(func(fd int) error {
		state, err := unix.IoctlGetTermios(fd, getTermios)
		if err == nil {
			modes = *state
		}
		return err
	})
	modes.Lflag &^= unix.PENDIN
	return modes
}

func (term *Terminal) control(call func(fd int) error) {
	term.t.Helper()
	var failure error
	conn, err := term.PTY.SyscallConn()
	if err == nil {
		err = conn.Control(func(fd uintptr) { failure = call(int(fd)) })
	}
	if err = cmp.Or(err, failure); err != nil {
		term.t.Fatal(err)
	}
}

// Type sends keys.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.PTY.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// Wait returns how the program ended. Output then holds all that it wrote.
func (term *Terminal) Wait() *os.ProcessState {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(Patience):
		out := term.Output()
		term.t.Fatalf("%s is still running; its output ends %q", term.Cmd.Args, out[max(0, len(out)-2000):])
	}
	if conn, err := term.PTY.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { term.readWaiting(int(fd)) })
	}
	return term.Cmd.ProcessState
}
