package tmux_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// press types a private key, as a terminal's glue does, once the last one has had its effect.
func (s scene) press(suffix string) {
	s.client.Type("\x1b[=" + s.client.Snapshot().Keys + suffix + "~")
}

// goTo presses the key of the last record in a pane that has the state.
func (s scene) goTo(pane, state string) {
	s.t.Helper()
	snapshot := s.client.Snapshot()
	for _, r := range slices.Concat(snapshot.Panes, snapshot.Others) {
		if r.ID == pane && string(r.State) == state && r.Key != "" {
			s.press(r.Key)
			return
		}
	}
	s.t.Fatalf("no key goes to %s: %+v", pane, snapshot)
}

func (s scene) wantGreeted() {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if snapshot := s.client.Snapshot(); snapshot.Greet || snapshot.Keys == "" {
			return fmt.Errorf("the snapshot is %+v", snapshot)
		}
		return nil
	})
}

func TestSessionsThatNoClientShowsGoToOneClient(t *testing.T) {
	run(t, "", func(s scene) {
		far := s.newSession("far")
		s.Shell(far, "aw var aw_state waiting")
		s.want(s.client, ": %1 waiting in far")
		episode := s.client.Snapshot().Others[0].Episode
		s.Do("rename-session", "-t", "far", "a|b")
		s.Shell(first, "aw var aw_state working")
		s.want(s.client, "working: %0 working visible, %1 waiting in a|b")

		twin := s.Attach("main")
		termtest.Poll(s.t, func() error {
			if a, b := s.client.Snapshot(), twin.Snapshot(); len(b.Panes) != 1 || len(a.Others)+len(b.Others) != 1 {
				return fmt.Errorf("the clients have %+v and %+v", a, b)
			}
			return nil
		})
		s.Do("switch-client", "-c", twin.Snapshot().Client, "-t", far)
		s.want(twin, "waiting: %1 waiting visible")
		s.want(s.client, "working: %0 working visible")
		if got := twin.Snapshot().Episode; got != episode {
			s.t.Fatalf("the episode %s became %s", episode, got)
		}
	})
}

func TestPrivateKeysGoToAPaneAndBackAndCarryWhatWasSeen(t *testing.T) {
	run(t, "", func(s scene) {
		beside := s.Split(s.newSession("far"))
		s.Shell(beside, "aw var aw_state done")
		s.want(s.client, ": %2 done in far")
		s.Do("copy-mode", "-t", first)
		s.goTo(beside, "done")
		s.want(s.client, "done: %2 done visible")
		s.wantClientOn(beside)
		s.press("<;")
		s.want(s.client, "idle: %2 done visible seen")
		s.press("<<")
		s.want(s.client, "done: %2 done visible")
		s.press("<:")
		s.wantClientOn(first)

		// A config that unbinds everything must not leave keys that would be typed into a pane.
		s.Do("unbind-key", "-a", "-T", "root")
		s.WaitForFormat(first, "#{@aw_private_keys}", "1")
		s.goTo(beside, "done")
		s.wantClientOn(beside)
	})
}

func TestAKeyOfTheGluesTakesNoKeyOfTheUsers(t *testing.T) {
	run(t, "set -s escape-time 5000\nset -g assume-paste-time 0", func(s scene) {
		s.Shell(s.NewWindow(), "aw var aw_state idle")
		s.want(s.client, "idle: %1 idle")
		s.Type(first, "stty raw -echo; touch raw; cat >typed")
		s.WaitForFormat(first, "#{pane_current_command}", "cat")
		s.client.Type("a\x1b")
		s.press("<=")
		s.wantGreeted()
		s.client.Type("\x02")
		s.press("<;")
		s.client.Type("\x02b")
		termtest.Poll(s.t, func() error {
			if got := s.home.Read("typed"); got != "a\x1b\x02b" {
				return fmt.Errorf("the pane got %q", got)
			}
			return nil
		})
	})
}

func TestNoKeysAreOfferedWhereTmuxWouldPassThemOn(t *testing.T) {
	run(t, "set -g key-table off", func(s scene) {
		s.Shell(first, "aw var aw_state waiting")
		s.want(s.client, "waiting: %0 waiting visible")
		if got := s.client.Snapshot(); got.Keys != "" || got.Greet || got.Panes[0].Key != "" {
			s.t.Fatalf("%+v", got)
		}
	})
}

func TestAKeyReachesAnotherSessionOfANestedTmux(t *testing.T) {
	run(t, "", func(outer scene) {
		inner := outer
		inner.Tmux = outer.home.StartTmux(outer.Program, "")
		host := outer.NewWindow()
		outer.Type(host, "TMUX= "+strings.Join(inner.Argv("attach"), " "))
		inner.WaitForFormat(first, "#{session_attached}", "1")
		deep := inner.newSession("deep")
		inner.Shell(deep, "aw var aw_state waiting")
		outer.want(outer.client, ": %1 waiting in deep")
		outer.goTo(host, "waiting")
		outer.want(outer.client, "waiting: %1 waiting visible")
		inner.wantClientOn(deep)
	})
}

// tmux runs no hook for this.
func TestARespawnedPaneOfAnotherSessionDropsOut(t *testing.T) {
	run(t, "set -g status-interval 1\n", func(s scene) {
		far := s.newSession("far")
		s.announce(far, asks("1", ""))
		s.want(s.client, ": %1 waiting in far")
		s.WaitForFormat(far, "#{@aw_lit}", "1")
		s.Do("run-shell", "aw tmux-hook sync")
		s.Do("respawn-pane", "-k", "-t", far, "cat")
		s.want(s.client, "cleared")
	})
}

func TestAPrivateKeyAtAPromptLeavesTheKeyboardWorking(t *testing.T) {
	run(t, "set -g assume-paste-time 0\nbind -N 'My note' X confirm-before -p 'really  go?' 'set -g @gone yes'\n", func(s scene) {
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		s.want(s.client, "waiting: %1 waiting")
		for i, prompt := range [][2]string{{"\x02x", "kill-pane"}, {"\x02X", "really  go?"}} {
			s.client.Type(prompt[0])
			s.wantStatus(prompt[1])
			s.press("<;")
			s.client.Type(fmt.Sprintf("n\x15echo alive$((%d))\r", i))
			s.client.WaitFor(fmt.Sprint("alive", i))
		}
		s.client.Type("\x02X")
		s.wantStatus("really  go?")
		s.client.Type("y")
		s.WaitForFormat(first, "#{@gone}", "yes")
		if !strings.Contains(s.Do("list-keys", "-N"), "My note") {
			s.t.Error("the key has lost its note")
		}
	})
}
