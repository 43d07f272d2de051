package selftest

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"aw/emit"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

const (
	pollInterval  = 2 * time.Millisecond
	hangUpTimeout = 3 * time.Second
	// maxOutput is far more than a sound run writes. The rest is dropped.
	maxOutput = 64 << 10
	// maxQuoted bounds how much of an unexpected message is quoted in a failure.
	maxQuoted = 300
)

type size struct{ cols, rows int }

func (s size) String() string { return fmt.Sprintf("%dx%d", s.cols, s.rows) }

var firstSize, secondSize = size{80, 24}, size{100, 30}

var (
	stateSet = regexp.MustCompile(`\x1b\]1337;SetUserVar=aw_state=([A-Za-z0-9+/=]*)\a`)
	sequence = regexp.MustCompile(`\x1b(\][^\a\x1b]*(\a|\x1b\\)|\[[ -?]*[@-~]|.)`)
)

// terminal is the PTY on which the shell runs. It is polled rather than waited on, so that the test shares no
// platform code with the wrapper, and nothing can block it.
type terminal struct {
	master *os.File
	fd     int
	shell  *exec.Cmd
	// deadline ends every wait of the present step.
	deadline time.Time

	output []byte
	// closed is set when no process has the terminal open any more.
	closed bool
	// heard counts the lines of the shell and the agent that have been waited for or passed over.
	heard int
}

// open starts a program as the terminal's session leader, with none of the user's environment.
func (t *terminal) open(argv ...string) error {
	master, slave, err := pty.Open()
	if err != nil {
		return fmt.Errorf("cannot open a pseudo-terminal: %w", err)
	}
	defer slave.Close()
	t.master, t.fd = master, int(master.Fd())
	if err := errors.Join(unix.SetNonblock(t.fd, true), t.resize(firstSize)); err != nil {
		return err
	}
	shell := exec.Command(argv[0], argv[1:]...)
	shell.Stdin, shell.Stdout, shell.Stderr = slave, slave, slave
	shell.Env = []string{"TERM=xterm-256color"}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := shell.Start(); err != nil {
		return fmt.Errorf("cannot run aw on a pseudo-terminal: %w", err)
	}
	t.shell = shell
	return nil
}

func (t *terminal) hangUp() {
	_ = t.master.Close()
	if t.shell != nil {
		defer time.AfterFunc(hangUpTimeout, func() { _ = t.shell.Process.Kill() }).Stop()
		_ = t.shell.Wait()
	}
}

func (t *terminal) resize(to size) error {
	if err := unix.IoctlSetWinsize(t.fd, unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(to.cols), Row: uint16(to.rows)}); err != nil {
		return fmt.Errorf("cannot resize the pseudo-terminal: %w", err)
	}
	return nil
}

func (t *terminal) send(keys string) error {
	if _, err := unix.Write(t.fd, []byte(keys)); err != nil {
		return fmt.Errorf("cannot type at the pseudo-terminal: %w", err)
	}
	return nil
}

func (t *terminal) read() {
	buffer := make([]byte, maxOutput)
	n, err := unix.Read(t.fd, buffer)
	t.output = append(t.output, buffer[:max(0, min(n, maxOutput-len(t.output)))]...)
	t.closed = n <= 0 && !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR)
}

// until reads output until a condition holds. It gives up early if the wrapper ends, unless the test has seen that.
func (t *terminal) until(holds func() bool, failure string) error {
	for ; ; time.Sleep(pollInterval) {
		late := time.Now().After(t.deadline)
		if t.read(); holds() {
			return nil
		}
		if how, at := t.find(jobEnded); at >= 0 {
			return fmt.Errorf("%s: aw wrap %s", failure, how)
		}
		if t.closed {
			return fmt.Errorf("%s: the test's shell has ended", failure)
		}
		if late {
			return errors.New(failure)
		}
	}
}

// find returns the text and the index of the first line on a topic that has not been heard yet, or -1.
func (t *terminal) find(about topic) (text string, at int) {
	for i, line := range saidLine.FindAllSubmatch(t.output, -1) {
		if i >= t.heard && topic(line[1]) == about {
			return string(line[2]), i
		}
	}
	return "", -1
}

// await returns the text of the next line on a topic.
func (t *terminal) await(about topic, failure string) (text string, err error) {
	at := -1
	err = t.until(func() bool { text, at = t.find(about); return at >= 0 }, failure)
	t.heard = max(t.heard, at+1)
	return text, err
}

// expect is await for a line whose text is known.
func (t *terminal) expect(about topic, want, failure string) error {
	got, err := t.await(about, failure)
	switch {
	case err != nil || got == want:
		return err
	case want == fine:
		return fmt.Errorf("%s: %s", failure, got)
	}
	return fmt.Errorf("%s: expected %q, but saw %q", failure, want, got)
}

// state is the latest value of aw_state.
func (t *terminal) state() string {
	sets := stateSet.FindAllSubmatch(t.output, -1)
	if len(sets) == 0 {
		return ""
	}
	value, _ := base64.StdEncoding.DecodeString(string(sets[len(sets)-1][1]))
	return string(value)
}

// otherText quotes what is on the terminal and is not the test's own, such as a warning of the wrapper's or a crash.
func (t *terminal) otherText() string {
	text := sequence.ReplaceAll(t.output, nil)
	words := strings.Fields(strings.Replace(string(text), "fg\r\n", "", 1))
	if len(words) == 0 {
		return ""
	}
	return fmt.Sprintf("; the terminal shows %q", emit.Line(strings.Join(words, " "), maxQuoted))
}
