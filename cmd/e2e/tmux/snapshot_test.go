package tmux_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"aw/emit"
)

func TestHiddenWindowsReachTheTerminalAndTheHighestWins(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.announce(hidden, emit.Info{State: emit.Waiting, Agent: "claude", Message: "Run make?", Episode: "e1"})
		s.Shell(first, "aw var aw_state working")
		s.want(s.client, "waiting: %0 working visible, %1 waiting")

		got := s.client.Snapshot()
		host, _ := os.Hostname()
		if got.Message != "Run make?" || got.Episode != "e1" || got.Host != host || got.Socket != s.Socket ||
			got.Client != s.Do("list-clients", "-F", "#{client_tty}") || got.Panes[0].Episode == "" {
			s.t.Fatalf("%+v", got)
		}
		s.Shell(hidden, "aw var aw_state ''")
		s.want(s.client, "working: %0 working visible")
		s.Shell(first, "aw var aw_state ''")
		s.want(s.client, "cleared")
	})
}

func TestShellVariablesJoinTheRecord(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(first, "aw var running make")
		s.want(s.client, "running: %0 running visible")
		if name := s.client.Snapshot().Name; name != "make" {
			s.t.Fatalf("the command is %q", name)
		}
		s.Shell(first, "aw var running '' attention 1")
		s.want(s.client, "done: %0 done visible")
		// The two variables may also come in two calls.
		s.Shell(first, `aw var attention 0; aw var aw_info '{"state":"error","ended":true}'; aw var aw_state error; aw var aw_state ''`)
		s.want(s.client, "error: %0 error visible")
		s.Shell(first, "aw var aw_info ''")
		s.want(s.client, "cleared")
		if sets := slices.Concat(s.client.Sets("running"), s.client.Sets("attention")); len(sets) > 0 {
			s.t.Fatalf("the outer pane's own variables were set to %q", sets)
		}
	})
}

func TestOtherNamesPassThroughOnce(t *testing.T) {
	run(t, "", func(s scene) {
		hidden, large := s.NewWindow(), strings.Repeat("x", emit.MaxValue)
		s.Shell(hidden, "aw var project "+large)
		s.client.WaitForVar("project", large)
		s.Shell(first, "tmux copy-mode; aw var project copying; tmux send-keys -X cancel")
		s.client.WaitForVar("project", "copying")
		if got := describe(s.client); got != "nothing" || len(s.client.Sets("project")) != 2 {
			s.t.Fatalf("state %q, and %d sets", got, len(s.client.Sets("project")))
		}
	})
}

func TestAPaneThatGoesDropsOut(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(first, "aw var aw_state idle")
		for _, end := range []func(pane string){
			func(pane string) { s.Type(pane, "exit") },
			func(pane string) { s.Type(pane, "kill -9 $$") },
			func(pane string) { s.Do("kill-pane", "-t", pane) },
			func(pane string) { s.Do("kill-window", "-t", pane) },
			func(pane string) {
				s.Do("set", "-p", "-t", pane, "remain-on-exit", "on")
				s.Type(pane, "exit")
				// tmux runs pane-died only once it has reaped the shell; the end of any other child makes it look again.
				s.WaitForFormat(pane, "#{pane_dead}", "1")
				s.Do("run-shell", "true")
			},
		} {
			for _, pane := range []string{s.NewWindow(), s.Split(s.NewWindow())} {
				s.Shell(pane, "aw var aw_state waiting")
				s.want(s.client, "waiting: %0 idle visible, "+pane+" waiting")
				end(pane)
				s.want(s.client, "idle: %0 idle visible")
			}
		}
	})
}

func TestVisibilityFollowsTheUser(t *testing.T) {
	run(t, "", func(s scene) {
		beside, hidden := s.Split(first), s.NewWindow()
		s.Shell(beside, "aw var aw_state done")
		s.Shell(hidden, "aw var aw_state idle")
		s.want(s.client, "done: %1 done visible, %2 idle")
		s.Do("resize-pane", "-Z", "-t", first)
		s.want(s.client, "done: %1 done, %2 idle")
		s.Do("select-pane", "-Z", "-t", beside)
		s.want(s.client, "done: %1 done visible, %2 idle")
		s.Do("select-window", "-t", hidden)
		s.want(s.client, "done: %1 done, %2 idle visible")
		s.Do("join-pane", "-d", "-s", beside, "-t", hidden)
		s.want(s.client, "done: %2 idle visible, %1 done visible")
	})
}

func TestEachClientGetsItsOwnSession(t *testing.T) {
	run(t, "", func(s scene) {
		elsewhere := s.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		twin, other := s.Attach("main"), s.Attach("other")
		s.Shell(elsewhere, "aw var aw_state waiting")
		s.Shell(first, "aw var aw_state working")
		s.want(s.client, "working: %0 working visible")
		s.want(twin, "working: %0 working visible")
		s.want(other, "waiting: %1 waiting visible")
		if slices.Contains(s.client.Sets("aw_state"), "waiting") || s.client.Snapshot().Client == twin.Snapshot().Client {
			s.t.Fatalf("states %q, client %q", s.client.Sets("aw_state"), twin.Snapshot().Client)
		}
		s.Do("switch-client", "-c", twin.Snapshot().Client, "-t", "other")
		s.want(twin, "waiting: %1 waiting visible")
	})
}

func TestStateComesBackAfterReattaching(t *testing.T) {
	run(t, "", func(s scene) {
		s.Do("detach-client", "-s", "main")
		s.client.Wait()
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		tab := s.home.Start(append([]string{"sh", "-c", `while "$@"; do read again; done`, "sh"}, s.Argv("attach")...)...)
		s.want(tab, "waiting: %1 waiting")
		s.Do("detach-client", "-s", "main")
		s.want(tab, "cleared")
		tab.Type("\r")
		s.want(tab, "waiting: %1 waiting")
	})
}

func TestPanesThatRaceEndInTheTrueSnapshot(t *testing.T) {
	run(t, "", func(s scene) {
		var panes, final []string
		for range 6 {
			pane := s.NewWindow()
			panes, final = append(panes, pane), append(final, pane+" idle")
		}
		for _, pane := range panes {
			s.Type(pane, "for s in working waiting working done idle; do aw var aw_state $s; done")
		}
		for _, pane := range panes {
			s.Shell(pane, "true")
		}
		s.Shell(first, "aw var last 1")
		s.client.WaitForVar("last", "1")
		if got, want := describe(s.client), "idle: "+strings.Join(final, ", "); got != want {
			s.t.Fatalf("got %q; want %q", got, want)
		}
	})
}

func TestTheUsersHooksAndPaneOptionStay(t *testing.T) {
	run(t, "set-hook -g session-window-changed 'set -g @moved yes'", func(s scene) {
		hidden := s.NewWindow()
		s.Do("set", "-p", "-t", hidden, "allow-passthrough", "off")
		s.Shell(hidden, "aw var aw_state done")
		s.Do("select-window", "-t", hidden)
		s.want(s.client, "done: %1 done visible")
		s.WaitForFormat(hidden, "#{@moved}", "yes")
		if got := s.Do("show", "-pv", "-t", hidden, "allow-passthrough"); got != "off" {
			s.t.Fatalf("allow-passthrough is %q", got)
		}
	})
}

func TestNestedTmuxNeedsNoConfig(t *testing.T) {
	run(t, "", func(outer scene) {
		inner := outer
		inner.Tmux = outer.home.StartTmux(outer.Program, "")
		outer.Shell(first, "aw var aw_state idle")
		host := outer.NewWindow()
		outer.Type(host, "TMUX= "+strings.Join(inner.Argv("attach"), " "))
		inner.WaitForFormat(first, "#{session_attached}", "1")

		inner.Shell(inner.NewWindow(), "aw var aw_state waiting project deep")
		inner.Shell(first, "aw var aw_state done")
		outer.want(outer.client, "waiting: %0 idle visible, %1 done, %1 waiting")
		outer.client.WaitForVar("project", "deep")
		outer.Do("select-window", "-t", host)
		outer.want(outer.client, "waiting: %0 idle, %1 done visible, %1 waiting")
		inner.Do("detach-client", "-s", "main")
		outer.want(outer.client, "idle: %0 idle")
	})
}

func TestAControlClientGetsThePanesOwnBytes(t *testing.T) {
	run(t, "", func(s scene) {
		control := s.home.Start(s.Argv("-C", "attach")...)
		s.WaitForFormat(first, "#{session_attached}", "2")
		s.Shell(first, "aw var aw_state done")
		control.WaitFor(`\033]1337;SetUserVar=aw_state=ZG9uZQ==\007`)
		s.want(s.client, "done: %0 done visible")
		if got := describe(control); got != "nothing" {
			s.t.Fatalf("the control client's tty was written to: %s", got)
		}
	})
}
