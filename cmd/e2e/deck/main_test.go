package deck_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/wrap"
)

func TestMain(m *testing.M) { termtest.Main(m) }

// desk is a home in which agents run.
type desk struct {
	*termtest.Home
	t *testing.T
}

func newDesk(t *testing.T) desk {
	d := desk{termtest.NewHome(t), t}
	d.Write(".config/aw/config.toml", "[wrap]\nsettle_ms = 0\n[seen]\ndelay_ms = 0\n")
	return d
}

func wrapped(name string) []string {
	return []string{"aw", "wrap", "--name", name, filepath.Join(termtest.Root(), "cmd/e2e/deck/testdata/agent.sh"), name}
}

// agent is a wrapped one, and a way to type to it.
type agent struct {
	desk
	name  string
	enter func(line string)
}

// onPTY starts an agent on a terminal of its own.
func (d desk) onPTY(name string, env ...string) (agent, *termtest.Terminal) {
	term := d.Start(append(append([]string{"env"}, env...), wrapped(name)...)...)
	d.waitForState(name, "idle")
	return agent{d, name, func(line string) { term.Type(line + "\r") }}, term
}

func (d desk) inTmux(tmux *termtest.Tmux, pane, name string) agent {
	tmux.Type(pane, "'"+strings.Join(wrapped(name), "' '")+"'")
	d.waitForState(name, "idle")
	tmux.WaitForFormat(pane, "#{@aw_name}", name)
	return agent{d, name, func(line string) { tmux.Type(pane, line) }}
}

func (a agent) work() {
	a.enter("working")
	a.waitForState(a.name, "working")
}

func (a agent) ask(question string) {
	a.work()
	a.enter("blocked " + question)
	a.waitForState(a.name, "waiting")
}

func (a agent) finish() {
	a.work()
	// A turn of a few milliseconds is no finish, so it lasts until aw has seen a second of it.
	termtest.Poll(a.t, func() error {
		if since := a.find(a.name).Since; time.Now().Unix() < since+2 {
			return fmt.Errorf("the turn began at %d", since)
		}
		return nil
	})
	a.enter("done")
	a.waitForState(a.name, "done")
}

func (d desk) list() []wrap.Agent {
	d.t.Helper()
	var agents []wrap.Agent
	if result := d.Run("aw", "list", "--json"); result.Code != 0 || json.Unmarshal([]byte(result.Stdout), &agents) != nil {
		d.t.Fatalf("%+v", result)
	}
	return agents
}

func (d desk) find(name string) wrap.Agent {
	for _, a := range d.list() {
		if a.Name == name {
			return a
		}
	}
	return wrap.Agent{}
}

// waitForState goes by the state as it is drawn.
func (d desk) waitForState(name, want string) {
	d.t.Helper()
	termtest.Poll(d.t, func() error {
		if got := d.find(name).Shown(); string(got) != want {
			return fmt.Errorf("%s is %q; want %s", name, got, want)
		}
		return nil
	})
}

// waitForScreen polls until the lines, joined, match a pattern in which a dot also matches the end of a line.
func (d desk) waitForScreen(lines func() []string, pattern string) {
	d.t.Helper()
	termtest.Poll(d.t, func() error {
		if screen := strings.Join(lines(), "\n"); !regexp.MustCompile("(?s)" + pattern).MatchString(screen) {
			return fmt.Errorf("no %q on the screen:\n%s", pattern, screen)
		}
		return nil
	})
}
