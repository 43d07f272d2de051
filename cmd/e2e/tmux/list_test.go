package tmux_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/cmd/internal/panes"
	"aw/emit"
)

// listing follows all servers as the deck does: it lists them again only when it is told of a change.
type listing struct {
	t    *testing.T
	mu   sync.Mutex
	tabs []panes.Tab
	err  error
}

// inHome gives each tmux a home that this process shares, so these tests cannot run in parallel.
func inHome(t *testing.T, test func(t *testing.T, home *termtest.Home, program string)) {
	for _, program := range termtest.Tmuxes(t) {
		t.Run(program, func(t *testing.T) {
			home := termtest.NewHome(t)
			for name, value := range map[string]string{"HOME": home.Dir, "TMUX_TMPDIR": home.Dir, "TMUX": "", "XDG_STATE_HOME": ""} {
				t.Setenv(name, value)
			}
			test(t, home, program)
		})
	}
}

func follow(t *testing.T) *listing {
	l, ctx := &listing{t: t}, t.Context()
	read := func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		// On a busy machine a server may miss the limit.
		for l.tabs, l.err = panes.Tmuxes().Tabs(ctx); l.err != nil && ctx.Err() == nil && strings.Contains(l.err.Error(), "not answer"); {
			l.tabs, l.err = panes.Tmuxes().Tabs(ctx)
		}
	}
	if err := panes.Tmuxes().Watch(ctx, read); err != nil {
		t.Fatal(err)
	}
	read()
	return l
}

func describeTabs(tabs []panes.Tab) (lines []string) {
	for _, tab := range tabs {
		line := fmt.Sprintf("%s:%d %s", tab.Group, tab.Number, tab.Title)
		for _, p := range tab.Panes {
			line += fmt.Sprint(" ", p.Area)
			for _, r := range p.Records {
				line += " " + string(r.State) + map[bool]string{true: " seen"}[r.Seen] + map[bool]string{true: " unread"}[r.Unread]
			}
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func (l *listing) want(lines ...string) (tabs []panes.Tab) {
	l.t.Helper()
	termtest.Poll(l.t, func() error {
		l.mu.Lock()
		defer l.mu.Unlock()
		if tabs = l.tabs; !slices.Equal(describeTabs(tabs), lines) {
			return errors.Join(fmt.Errorf("the list is %q; want %q", describeTabs(tabs), lines), l.err)
		}
		return l.err
	})
	return tabs
}

func TestListFollowsEveryServer(t *testing.T) {
	inHome(t, func(t *testing.T, home *termtest.Home, program string) {
		list := follow(t)
		one := home.StartTmux(program, "")
		one.Do("rename-window", "api")
		one.NewWindow()
		one.Shell(first, "aw var running make")
		list.want("main:0 api {0 0 100 30} running")
		one.Do("rename-window", "-t", first, "a|b")
		list.want("main:0 a|b {0 0 100 30} running")
		second := one.Do("split-window", "-dh", "-l", "30", "-t", first, "-P", "-F", "#{pane_id}", "sh")
		list.want("main:0 a|b {0 0 69 30} running {70 0 30 30}")
		one.Do("new-session", "-d", "-s", "twin", "-t", "main", ";", "rename-session", "-t", "main", "lead", ";", "resize-pane", "-Z", "-t", second)
		one.Shell(second, "aw var aw_state waiting")
		both := "lead:0 a|b {0 0 69 30} running {70 0 30 30} waiting"
		list.want(both)

		two := home.StartTmux(program, "")
		two.Do("rename-window", "web")
		two.Shell(first, "aw var attention 1")
		list.want(both, "main:0 web {0 0 100 30} done")
		one.Do("kill-server")
		list.want("main:0 web {0 0 100 30} done")

		if err := os.RemoveAll(home.Path(fmt.Sprint("tmux-", os.Getuid(), "/aw.servers"))); err != nil {
			t.Fatal(err)
		}
		two.Shell(first, "aw var attention 0 aw_state working")
		list.want("main:0 web {0 0 100 30} working")
		_ = syscall.Kill(two.PID, syscall.SIGKILL)
		list.want()
	})
}

func TestListDropsAKilledProducer(t *testing.T) {
	inHome(t, func(t *testing.T, home *termtest.Home, program string) {
		tmux := home.StartTmux(program, "")
		tmux.Do("rename-window", "api")
		list := follow(t)
		tmux.Type(first, "sh -c 'echo $$ >"+home.Path("pid")+`; exec aw wrap -- sh -c "aw state waiting; exec cat"'`)
		list.want("main:0 api {0 0 100 30} waiting")
		home.Run("sh", "-c", "kill -KILL $(cat "+home.Path("pid")+")")
		list.want()
	})
}

func TestListNamesAStoppedServer(t *testing.T) {
	inHome(t, func(t *testing.T, home *termtest.Home, program string) {
		list, stopped := follow(t), home.StartTmux(program, "")
		for _, tmux := range []*termtest.Tmux{stopped, home.StartTmux(program, "")} {
			tmux.Do("rename-window", "api")
			tmux.Shell(first, "aw var aw_state waiting")
		}
		list.want("main:0 api {0 0 100 30} waiting", "main:0 api {0 0 100 30} waiting")
		_ = syscall.Kill(stopped.PID, syscall.SIGSTOP)
		termtest.Poll(t, func() error {
			tabs, err := panes.Tmuxes().Tabs(t.Context())
			if len(tabs) != 1 || tabs[0].Instance == stopped.Socket || err == nil || !strings.Contains(err.Error(), stopped.Socket) {
				return errors.Join(fmt.Errorf("the list is %q", describeTabs(tabs)), err)
			}
			return nil
		})
	})
}

func TestListedPaneCanBeControlled(t *testing.T) {
	inHome(t, func(t *testing.T, home *termtest.Home, program string) {
		s := scene{Tmux: home.StartTmux(program, ""), t: t, home: home}
		list, far := follow(t), s.newSession("far")
		s.Do("rename-window", "-t", far, "api", ";", "resize-window", "-t", far, "-x", "80", "-y", "24")
		s.Shell(far, `printf '\033[32mgreen\nstill\033[m\n'; aw var aw_state working`)
		pane := list.want("far:0 api {0 0 80 24} working")[0].Panes[0]
		if lines, err := pane.Control.Screen(t.Context()); len(lines) != 24 || !strings.Contains(strings.Join(lines, "\n"), "\x1b[32mgreen") {
			t.Errorf("the screen is %q, with the error %v", lines, err)
		}
		if err := pane.Control.MarkUnread(t.Context(), pane.Records[0]); err == nil {
			t.Error("an agent at work was marked unread")
		}
		s.announce(far, emit.Info{State: emit.Done, Agent: "claude"})
		record := list.want("far:0 api {0 0 80 24} done")[0].Panes[0].Records[0]
		if err := pane.Control.Focus(t.Context(), record); err == nil || !strings.Contains(err.Error(), "detached") {
			t.Errorf("going there with no client gave %v", err)
		}
		s.Attach("main")
		if err := pane.Control.Focus(t.Context(), record); err != nil {
			t.Error(err)
		}
		s.wantClientOn(far)
		list.want("far:0 api {0 0 80 24} done seen")
		if err := pane.Control.MarkUnread(t.Context(), record); err != nil {
			t.Error(err)
		}
		list.want("far:0 api {0 0 80 24} done unread")
	})
}
