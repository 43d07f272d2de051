package tmux_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestMain(m *testing.M) { termtest.Main(m) }

// first is the pane that a new server has.
const first = "%0"

// scene is a server and one attached client.
type scene struct {
	*termtest.Tmux
	t      *testing.T
	home   *termtest.Home
	client *termtest.Terminal
}

// run tests each tmux, started with the config.
func run(t *testing.T, config string, test func(s scene)) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		tmux := home.StartTmux(program, config)
		test(scene{tmux, t, home, tmux.Attach("main")})
	})
}

var quote = emit.Quote

func announcement(info emit.Info) string {
	detail, _ := json.Marshal(info)
	return fmt.Sprintf("aw var aw_info %s aw_state %s", quote(string(detail)), info.State)
}

func (s scene) announce(pane string, info emit.Info) { s.Shell(pane, announcement(info)) }

// newSession makes a detached session, and returns its pane.
func (s scene) newSession(name string) string {
	return s.Do("new-session", "-d", "-s", name, "-P", "-F", "#{pane_id}", "sh")
}

func (s scene) detach() {
	s.Do("detach-client", "-s", "main")
	s.client.Wait()
}

// want waits for a client's aw_state and panes, written as in "waiting: %0 working visible, %1 waiting".
func (s scene) want(client *termtest.Terminal, want string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if got := describe(client); got != want {
			return fmt.Errorf("the client has %q; want %q", got, want)
		}
		return nil
	})
}

func describe(client *termtest.Terminal) string {
	states := client.Sets("aw_state")
	if len(states) == 0 {
		return "nothing"
	}
	var panes []string
	for _, p := range client.Snapshot().Panes {
		text := p.ID + " " + string(p.State)
		if p.Visible {
			text += " visible"
		}
		if p.Seen {
			text += " seen"
		}
		panes = append(panes, text)
	}
	for _, p := range client.Snapshot().Others {
		panes = append(panes, p.ID+" "+string(p.State)+" in "+p.Session)
	}
	if state := states[len(states)-1]; state != "" || panes != nil {
		return state + ": " + strings.Join(panes, ", ")
	}
	return "cleared"
}

func (s scene) statusLine() string {
	lines := s.client.Lines()
	return lines[len(lines)-1]
}

// wantStatus waits for a text in the client's status line.
func (s scene) wantStatus(want string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if status := s.statusLine(); !strings.Contains(status, want) {
			return fmt.Errorf("the status line is %q; want %q in it", status, want)
		}
		return nil
	})
}

func (s scene) wantClientOn(pane string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if got := s.Do("list-clients", "-F", "#{pane_id}"); got != pane {
			return fmt.Errorf("the client is on %s; want %s", got, pane)
		}
		return nil
	})
}
