package tmux_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

const dockKey, deckKey = "\x1b\x13", "\x1b\x01"

// wantDock waits until the only dock is at the right of a pane's window, with a width. An empty pane stands for no dock.
func (s scene) wantDock(beside string, width int) (dock string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		want := ""
		if beside != "" {
			want = fmt.Sprint(s.Format(beside, "#{window_id} 111 "), width)
		}
		var got string
		dock, got, _ = strings.Cut(s.Do("list-panes", "-a", "-f", "#{m:*top --docked,#{pane_start_command}}", "-F",
			"#{pane_id} #{window_id} #{pane_at_right}#{pane_at_top}#{pane_at_bottom} #{pane_width}"), " ")
		if got != want || beside != "" && s.Format(dock, "#{@aw_dock}") == "" {
			return fmt.Errorf("the dock is at %q; want %q", got, want)
		}
		return nil
	})
	return dock
}

// keepsWindow returns a check that a pane's window is as it is now.
func (s scene) keepsWindow(pane string) func() {
	const format = "#{window_layout} #{window_zoomed_flag} #{automatic-rename-format} #{@aw_name_format} #{P:#{pane_id}:#{pane_index}#{pane_active}#{pane_last} }"
	before := s.Format(pane, format)
	return func() {
		s.t.Helper()
		s.WaitForFormat(pane, format, before)
	}
}

// splitUnevenly gives a pane's window four panes, whose widths do not survive being scaled there and back.
func (s scene) splitUnevenly(pane string) {
	s.Do("split-window", "-h", "-l", "37", "-t", pane, "sh", ";", "split-window", "-v", "-l", "7", "-t", pane, "sh", ";",
		"split-window", "-h", "-l", "11", "-t", pane, "sh")
}

func TestTheDockFollowsAndLeavesEachWindowAsItWas(t *testing.T) {
	run(t, glue, func(s scene) {
		second, far := s.NewWindow(), s.newSession("far")
		s.Do("resize-window", "-t", second, "-x", "100", "-y", "29", ";", "resize-window", "-t", far, "-x", "71", "-y", "20", ";",
			"set", "-w", "-t", second, "automatic-rename-format", "#{pane_index},own")
		var checks []func()
		for _, pane := range []string{first, second, far} {
			s.splitUnevenly(pane)
			checks = append(checks, s.keepsWindow(pane))
		}
		s.announce(second, emit.Info{State: emit.Waiting, Agent: "claude", Name: "reviewer"})
		active := s.Format("main:", "#{pane_id}")
		s.client.Type(dockKey)
		dock := s.wantDock(first, 44)
		s.wantClientOn(active)
		s.Do("select-window", "-t", second)
		s.wantDock(second, 44)
		checks[0]()
		s.Do("switch-client", "-t", "far")
		s.wantDock(far, 35)
		checks[1]()

		random, panes, last := rand.New(rand.NewPCG(1, 2)), []string{first, second, far}, 0
		for range 30 {
			last = random.IntN(len(panes))
			s.Do("switch-client", "-t", s.Format(panes[last], "#{session_id}:#{window_id}"))
		}
		if s.wantDock(panes[last], []int{44, 44, 35}[last]) != dock {
			s.t.Error("aw top was started anew")
		}
		s.client.Type("\x02S")
		s.wantDock("", 0)
		for _, check := range checks {
			check()
		}
		s.WaitForFormat(first, "#{@aw_dock_state}#{window-layout-changed[1339]}", "")
	})
}

func TestTheDockEndsCleanly(t *testing.T) {
	run(t, glue+"\nset -g remain-on-exit on", func(s scene) {
		s.splitUnevenly(first)
		check := s.keepsWindow(first)
		for _, end := range []func(dock string){
			func(dock string) { s.Do("send-keys", "-t", dock, "q") },
			func(dock string) { s.Do("kill-pane", "-t", dock) },
			func(string) { s.reload(`keys.dock = ""`); s.reload("") },
			func(string) { s.Shell(first, "aw tmux-hook unload") },
		} {
			s.client.Type(dockKey)
			dock := s.wantDock(first, 44)
			s.WaitForFormat(dock, "#{alternate_on}", "1")
			end(dock)
			s.wantDock("", 0)
			s.WaitForFormat(first, "#{@aw_dock_state}", "")
			check()
		}
	})
}

func TestTheDockOutlivesItsWindowAndKeepsNoneOpen(t *testing.T) {
	run(t, glue, func(s scene) {
		second, third := s.NewWindow(), s.NewWindow()
		s.Do("select-window", "-t", second, ";", "select-window", "-t", third)
		s.client.Type(dockKey)
		s.wantDock(third, 44)
		s.Type(third, "exit")
		s.wantDock(second, 44)
		s.Do("kill-window", "-t", second)
		s.wantDock(first, 44)
		s.WaitForFormat(first, "#{session_windows}", "1")
		s.Type(first, "exit")
		s.client.Wait()
	})
}

func TestTheDockWaitsForRoom(t *testing.T) {
	run(t, glue, func(s scene) {
		zoomed, narrow := s.NewWindow(), s.NewWindow()
		s.Split(zoomed)
		s.Do("resize-pane", "-Z", "-t", zoomed, ";", "resize-window", "-t", narrow, "-x", "50", ";", "select-window", "-t", narrow)
		s.client.Type(dockKey)
		s.wantStatus("no room")
		s.Do("select-window", "-t", first)
		s.splitUnevenly(first)
		s.Do("resize-pane", "-Z", "-t", "main:")
		check := s.keepsWindow(first)
		s.client.Type(dockKey)
		s.wantDock(first, 44)
		s.Do("resize-pane", "-Z", "-t", "main:")
		for _, pane := range []string{narrow, zoomed} {
			s.Do("select-window", "-t", pane, ";", "run-shell", "aw tmux-hook follow")
			s.WaitForFormat(first, "#{window_panes}", "5")
		}
		s.WaitForFormat(zoomed, "#{window_zoomed_flag}", "1")
		s.Do("resize-pane", "-Z", "-t", zoomed)
		s.wantDock(zoomed, 44)
		check()
	})
}

func TestTheDockStaysAtTheSideAndKeepsTheUsersChanges(t *testing.T) {
	run(t, glue+"\nset -g synchronize-panes on", func(s scene) {
		s.client.Type(dockKey)
		dock := s.wantDock(first, 44)
		s.WaitForFormat(dock, "#{synchronize-panes}", "0")
		s.Do("split-window", "-h", "-t", first, "sh", ";", "select-layout", "-t", first, "even-vertical")
		s.wantDock(first, 44)
		s.Do("resize-window", "-t", first, "-x", "160")
		s.wantDock(first, 44)
		s.reload("deck.dock_width = 50")
		s.wantDock(first, 50)

		s.Do("select-pane", "-t", first)
		s.WaitForFormat(first, "#{window_name}", "sh")
		s.Do("set-hook", "-g", "window-renamed[1]", "set -gaF @names '#{window_name},'", ";", "select-pane", "-t", dock, ";", "run-shell", "-d", "1.2")
		s.WaitForFormat(first, "#{window_name} #{@names}", "sh ")
		s.client.Type(dockKey)
		s.WaitForFormat(first, "#{P:#{pane_width}#{?pane_active,*,} }", "160* 160 ")
	})
}

func TestTheDockFollowsOneClient(t *testing.T) {
	run(t, glue, func(s scene) {
		far := s.newSession("far")
		other := s.Attach("far")
		s.client.Type(dockKey)
		s.wantDock(first, 44)
		next := s.Do("new-window", "-t", "far:", "-P", "-F", "#{pane_id}", "sh")
		s.Do("run-shell", "aw tmux-hook follow")
		s.wantDock(first, 44)
		other.Type(dockKey)
		s.wantDock(next, 44)
		s.Do("select-window", "-t", far)
		s.wantDock(far, 44)
		s.Do("detach-client", "-s", "far")
		s.wantDock(first, 44)
	})
}

func TestThePopupOpensOverTheDock(t *testing.T) {
	run(t, glue, func(s scene) {
		s.announce(s.NewWindow(), emit.Info{State: emit.Waiting, Agent: "claude", Name: "reviewer"})
		s.client.Type(dockKey)
		s.wantDock(first, 44)
		wantNameFrom := func(least, most int) {
			termtest.Poll(s.t, func() error {
				for _, line := range s.client.Lines()[:20] {
					if before, _, found := strings.Cut(line, "reviewer"); found && len([]rune(before)) >= least && len([]rune(before)) < most {
						return nil
					}
				}
				return fmt.Errorf("the client shows:\n%s", strings.Join(s.client.Lines(), "\n"))
			})
		}
		wantNameFrom(56, 100)
		s.client.Type(deckKey)
		wantNameFrom(0, 40)
		s.client.Type("q")
		wantNameFrom(56, 100)
		s.wantDock(first, 44)
	})
}
