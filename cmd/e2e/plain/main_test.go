// Package plain_test runs aw wrap in terminals that have no glue: on a PTY that plays one, and in real ones.
package plain_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) { termtest.Main(m) }

const (
	focusIn, focusOut = "\x1b[I", "\x1b[O"
	lastQuery         = "\x1b[5n"
	lastReply         = "\x1b[0n"
	restoreTitle      = "\x1b]0;\a\x1b[23;0t"

	quickConfig = "tabs.spinner_ms = 0\nseen.delay_ms = 0\nwrap.settle_ms = 0\nnotices.done_worked_s = 0\nnotices.done_lasts_s = 0\nnotices.pane_gap_s = 0\n"
	// toFile has each notice added to the file "notices".
	toFile = `notices.command = ["sh", "-c", 'echo "$1" >>"$HOME/notices"', "sh"]` + "\n"
)

func osc(body string) string { return "\x1b]" + body + "\x1b\\" }

func newHome(t *testing.T, config string, env ...string) *termtest.Home {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Env = append(home.Env, env...)
	home.Write(".config/aw/config.toml", quickConfig+config)
	return home
}

// standIn puts a script on the PATH in place of a program.
func standIn(home *termtest.Home, program, script string) {
	home.Write("bin/"+program, "#!/bin/sh\n"+script+"\n")
	home.Env = append(home.Env, "PATH="+home.Path("bin")+":"+filepath.Dir(termtest.AW())+":"+os.Getenv("PATH"))
}

// agent is testdata/agent.sh, with the way to give it orders.
type agent struct {
	t      *testing.T
	home   *termtest.Home
	name   string
	orders *os.File
}

func newAgent(t *testing.T, home *termtest.Home, name string) *agent {
	path := home.Path(name + ".orders")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	orders, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = orders.Close() })
	return &agent{t, home, name, orders}
}

func (a *agent) command() []string {
	return []string{"aw", "wrap", "--name", a.name, filepath.Join(termtest.Root(), "cmd/e2e/plain/testdata/agent.sh"), a.home.Path(a.name)}
}

func (a *agent) order(line string) {
	if _, err := fmt.Fprintln(a.orders, line); err != nil {
		a.t.Fatal(err)
	}
}

// enter returns once aw knows of the state.
func (a *agent) enter(state, message string) {
	a.t.Helper()
	a.order("state " + state + " " + message)
	a.waitUntil(state)
}

func (a *agent) waitUntil(state string) {
	a.t.Helper()
	expect(a.t, state, func() string {
		var status struct{ State string }
		_ = json.Unmarshal([]byte(a.home.Run("aw", "get", "--json", a.name).Stdout), &status) // It may not have started.
		return status.State
	})
}

func expect(t *testing.T, want string, read func() string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if got := read(); got != want {
			return fmt.Errorf("got %q; want %q", got, want)
		}
		return nil
	})
}

// pane is an agent on a PTY, where the test plays the terminal.
type pane struct {
	*agent
	*termtest.Terminal
}

// start runs an agent called bot. With replies, the terminal answers aw's queries.
func start(t *testing.T, home *termtest.Home, replies string, before ...string) pane {
	t.Helper()
	a := newAgent(t, home, "bot")
	p := pane{a, home.Start(slices.Concat(before, a.command())...)}
	if replies != "" {
		p.WaitFor(lastQuery)
		p.Type(replies)
	}
	p.waitUntil("idle")
	return p
}

// send returns once the agent has had the bytes, and so aw has too.
func (p pane) send(keys string) {
	p.t.Helper()
	want := p.input() + keys
	p.Type(keys)
	expect(p.t, want, p.input)
}

func (p pane) input() string { return p.home.Read(p.name + ".input") }

// askForFocus has the agent switch focus reports on, and the terminal send one.
func (p pane) askForFocus(report string) {
	p.order(`print \033[?1004h`)
	p.WaitFor("\x1b[?1004h")
	p.send(report)
}

var titlePattern = regexp.MustCompile(`\x1b\]0;([^\a]*)\a`)

func (p pane) waitForTitle(want string) {
	p.t.Helper()
	expect(p.t, want, func() string {
		titles := titlePattern.FindAllStringSubmatch("\x1b]0;(none)\a"+p.Output(), -1)
		return titles[len(titles)-1][1]
	})
}

// exit returns all that has reached the terminal.
func (p pane) exit() string {
	p.order("run exit 0")
	p.Wait()
	return p.Output()
}

func waitForLog(t *testing.T, home *termtest.Home, text string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if log := home.Read(".local/state/aw/glue.jsonl"); !strings.Contains(log, text) {
			return fmt.Errorf("no %s in the log:\n%s", text, log)
		}
		return nil
	})
}
