package termtest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"aw/emit"

	"github.com/creack/pty"
)

// SetVar matches one set of a user variable: its name, then its base64.
var SetVar = regexp.MustCompile(`\x1b\]1337;SetUserVar=([^=\a\x1b]+)=([A-Za-z0-9+/=]*)\a`)

// Terminal is a program on a PTY whose output is kept.
type Terminal struct {
	t      testing.TB
	Cmd    *exec.Cmd
	PTY    *os.File
	exited chan struct{}

	mu     sync.Mutex
	output strings.Builder
}

// Start runs a program on a PTY of 100 by 30 cells until the test ends.
func (h *Home) Start(argv ...string) *Terminal {
	h.t.Helper()
	return h.StartSized(pty.Winsize{Cols: 100, Rows: 30}, argv...)
}

// StartSized is Start with a size.
func (h *Home) StartSized(size pty.Winsize, argv ...string) *Terminal {
	h.t.Helper()
	term := &Terminal{t: h.t, Cmd: h.Command(argv...), exited: make(chan struct{})}
	var err error
	if term.PTY, err = pty.StartWithSize(term.Cmd, &size); err != nil {
		h.t.Fatal(err)
	}
	go term.keepOutput()
	go func() {
		_ = term.Cmd.Wait()
		close(term.exited)
	}()
	h.t.Cleanup(func() {
		_ = term.Cmd.Process.Kill()
		<-term.exited
		_ = term.PTY.Close()
	})
	return term
}

func (term *Terminal) keepOutput() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := term.PTY.Read(buffer)
		term.mu.Lock()
		term.output.Write(buffer[:n])
		term.mu.Unlock()
		if err != nil {
			return
		}
	}
}

// Type sends keys.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.PTY.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// Output is every byte that has reached the terminal.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// WaitFor polls until the output holds the text.
func (term *Terminal) WaitFor(text string) {
	term.t.Helper()
	Poll(term.t, func() error {
		if out := term.Output(); !strings.Contains(out, text) {
			return fmt.Errorf("no %q in the output, which ends %q", text, out[max(0, len(out)-2000):])
		}
		return nil
	})
}

// Sets lists the values that a variable has been set to.
func (term *Terminal) Sets(name string) []string {
	var values []string
	for _, match := range SetVar.FindAllStringSubmatch(term.Output(), -1) {
		if match[1] != name {
			continue
		}
		value, err := base64.StdEncoding.DecodeString(match[2])
		if err != nil {
			term.t.Errorf("%s is set to bad base64: %q", name, match[2])
		}
		values = append(values, string(value))
	}
	return values
}

// WaitForVar polls until a variable's latest set has the value.
func (term *Terminal) WaitForVar(name, value string) {
	term.t.Helper()
	Poll(term.t, func() error {
		if sets := term.Sets(name); len(sets) == 0 || sets[len(sets)-1] != value {
			return fmt.Errorf("%s was set to %q; want %q last", name, sets, value)
		}
		return nil
	})
}

// Info is the latest aw_info.
func (term *Terminal) Info() emit.Info {
	term.t.Helper()
	var info emit.Info
	if sets := term.Sets("aw_info"); len(sets) > 0 && sets[len(sets)-1] != "" {
		if err := json.Unmarshal([]byte(sets[len(sets)-1]), &info); err != nil {
			term.t.Fatal(err)
		}
	}
	return info
}

// Wait returns how the program ended.
func (term *Terminal) Wait() *os.ProcessState {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(Patience):
		out := term.Output()
		term.t.Fatalf("%s is still running; its output ends %q", term.Cmd.Args, out[max(0, len(out)-2000):])
	}
	return term.Cmd.ProcessState
}
