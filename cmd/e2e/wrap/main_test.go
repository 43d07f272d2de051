// Package wrap_test runs aw wrap on real PTYs, and checks that neither the agent nor the user can tell.
package wrap_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"

	"github.com/creack/pty"
)

var usualSize = pty.Winsize{Cols: 100, Rows: 30}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == puppetFlag {
		puppets[os.Args[2]](os.Args[3:])
		return
	}
	termtest.Main(m)
}

func wrapped(argv ...string) []string {
	return append([]string{"aw", "wrap"}, argv...)
}

func wrappedShell(line string) []string {
	return wrapped("sh", "-c", line)
}

func script(name string) string {
	return filepath.Join(termtest.Root(), "cmd", "e2e", "wrap", "testdata", name)
}

var readyLine = regexp.MustCompile(`ready (\d+)\s`)

// agentOf waits for an agent to print "ready PID".
func agentOf(t *testing.T, term *termtest.Terminal) int {
	t.Helper()
	return agentIn(t, term.Passed)
}

func agentIn(t *testing.T, text func() string) (pid int) {
	t.Helper()
	termtest.Poll(t, func() error {
		match := readyLine.FindStringSubmatch(text())
		if match == nil {
			return fmt.Errorf("the agent is not ready: %q", text())
		}
		pid = atoi(match[1])
		return nil
	})
	return pid
}

// shows is WaitFor for text in which aw may have set a variable.
func shows(t *testing.T, term *termtest.Terminal, text string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if out := term.Passed(); !strings.Contains(out, text) {
			return fmt.Errorf("no %q in the output, which ends %q", text, out[max(0, len(out)-1500):])
		}
		return nil
	})
}

// ps returns one column about a process, or "" if there is none.
func ps(t *testing.T, column string, pid int) string {
	t.Helper()
	out, _ := exec.Command(termtest.Need(t, "ps"), "-o", column+"=", "-p", strconv.Itoa(pid)).Output()
	return strings.TrimSpace(string(out))
}

// family is an agent, its session's leader and its wrapper.
func family(t *testing.T, agent int) []int {
	t.Helper()
	leader := atoi(ps(t, "ppid", agent))
	return []int{agent, leader, atoi(ps(t, "ppid", leader))}
}

func waitUntilGone(t *testing.T, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		termtest.Poll(t, func() error {
			if state := ps(t, "stat", pid); state != "" && state[0] != 'Z' {
				return fmt.Errorf("%s is left behind, in state %s", ps(t, "args", pid), state)
			}
			return nil
		})
	}
}

func waitUntilStopped(t *testing.T, pid int, want bool) {
	t.Helper()
	termtest.Poll(t, func() error {
		if state := ps(t, "stat", pid); strings.HasPrefix(state, "T") != want {
			return fmt.Errorf("%s is in state %q", ps(t, "args", pid), state)
		}
		return nil
	})
}

func waitForGlyph(t *testing.T, term *termtest.Terminal) {
	t.Helper()
	termtest.Poll(t, func() error {
		if sets := term.Sets("aw_state"); len(sets) == 0 || sets[len(sets)-1] == "" {
			return fmt.Errorf("no state is shown: %q", sets)
		}
		return nil
	})
}

func waitForMoreSets(t *testing.T, term *termtest.Terminal, before int) {
	t.Helper()
	termtest.Poll(t, func() error {
		if sets := term.Sets("aw_state"); len(sets) == before {
			return fmt.Errorf("nothing was announced after %q", sets)
		}
		return nil
	})
}

func checkNoGlyph(t *testing.T, term *termtest.Terminal) {
	t.Helper()
	if sets := term.Sets("aw_state"); len(sets) > 0 && sets[len(sets)-1] != "" {
		t.Errorf("aw_state is left set: %q", sets)
	}
}

func kill(t *testing.T, pid int, sig syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(pid, sig); err != nil {
		t.Fatal(err)
	}
}

func checkExit(t *testing.T, term *termtest.Terminal, want int) {
	t.Helper()
	if state := term.Wait(); state.ExitCode() != want {
		out := term.Output()
		t.Errorf("aw ended with %v; want code %d. The output ends %q", state, want, out[max(0, len(out)-500):])
	}
}

func checkDeath(t *testing.T, term *termtest.Terminal, want syscall.Signal) {
	t.Helper()
	state := term.Wait()
	if status := state.Sys().(syscall.WaitStatus); !status.Signaled() || status.Signal() != want {
		t.Errorf("aw ended with %v; want death by %q", state, want)
	}
}

func checkSame(t *testing.T, what, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(text string) string { return text[max(0, at-40):min(len(text), at+80)] }
	t.Errorf("%s has %d bytes, want %d; at %d it has %q, want %q", what, len(got), len(want), at, around(got), around(want))
}

// openNonBlocking opens the program's end of a terminal again. Go would make a file that it had opened itself
// blocking for a child.
func openNonBlocking(t *testing.T, term *termtest.Terminal) *os.File {
	t.Helper()
	fd, err := syscall.Open(term.TTY.Name(), syscall.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	tty := os.NewFile(uintptr(fd), "tty")
	t.Cleanup(func() { _ = tty.Close() })
	return tty
}

// fill writes NULs to one end of a terminal until it takes no more.
func fill(t *testing.T, end *os.File) {
	t.Helper()
	termtest.Poll(t, func() error {
		_ = end.SetWriteDeadline(time.Now().Add(300 * time.Millisecond))
		if n, err := end.Write(make([]byte, 1<<20)); n > 0 || !os.IsTimeout(err) {
			return fmt.Errorf("the terminal took %d more bytes: %w", n, err)
		}
		return nil
	})
}

func commandLine(argv ...string) string {
	quoted := slices.Clone(argv)
	for i, arg := range quoted {
		quoted[i] = "'" + arg + "'"
	}
	return strings.Join(quoted, " ")
}
