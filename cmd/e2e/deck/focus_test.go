package deck_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func (d desk) focus(name string) {
	d.t.Helper()
	if result := d.Run("aw", "focus", name); result.Code != 0 || result.Stderr != "" {
		d.t.Fatalf("%+v", result)
	}
}

func (d desk) waitForClients(tmux *termtest.Tmux, panes string) {
	d.t.Helper()
	termtest.Poll(d.t, func() error {
		if got := strings.Join(strings.Fields(tmux.Do("list-clients", "-F", "#{pane_id}")), " "); got != panes {
			return fmt.Errorf("the clients are on %s; want %s", got, panes)
		}
		return nil
	})
}

func TestFocusInTmuxGoesThereAndEveryoneAgreesOnSeen(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "")
		client := tmux.Attach("main")
		zoomed := tmux.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		pane := tmux.Split(zoomed)
		d.inTmux(tmux, pane, "one").finish()
		tmux.Do("resize-pane", "-Z", "-t", zoomed)
		tmux.WaitForFormat(pane, "#{@aw_state}", "done")

		d.focus("one")
		d.waitForClients(tmux, pane)
		d.waitForState("one", "idle")
		tmux.WaitForFormat(pane, "#{@aw_state}", "idle")
		client.WaitForVar("aw_state", "idle")
		client.WaitForVar("aw_focus", d.Read(".local/state/aw/focus"))
	})
}

func TestFocusMovesTheRightClient(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "")
		pane := tmux.NewWindow()
		d.inTmux(tmux, pane, "one")
		if result := d.Run("aw", "focus", "one"); result.Code != 1 || !strings.Contains(result.Stderr, `detached tmux session "main"`) {
			t.Fatalf("%+v", result)
		}
		tmux.WaitForFormat("main:", "#{pane_id}", pane)

		tmux.Do("select-window", "-t", "%0")
		elsewhere := tmux.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		tmux.Attach("main")
		tmux.Attach("other")
		d.focus("one")
		d.waitForClients(tmux, pane+" "+elsewhere)
		tmux.Shell(elsewhere, "aw focus one")
		d.waitForClients(tmux, pane+" "+pane)
	})
}

func TestWhatTmuxHasSeenIsSeenInTheList(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "run-shell 'aw gen tmux | tmux source-file -'")
		tmux.Attach("main")
		pane := tmux.NewWindow()
		d.inTmux(tmux, pane, "one").finish()
		tmux.Do("select-window", "-t", pane)
		d.waitForState("one", "idle")
		tmux.WaitForFormat(pane, "#{@aw_state}", "idle")
	})
}

// A script stands in for WezTerm's command line.
func TestFocusFallsBackOnWezTermsCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.Write("bin/wezterm", "#!/bin/sh\necho \"$WEZTERM_UNIX_SOCKET $*\" >called")
	one, _ := d.onPTY("one", "WEZTERM_PANE=7", "WEZTERM_UNIX_SOCKET="+d.Path("gui"))
	one.finish()
	result := d.Run("sh", "-c", `PATH="$PWD/bin:$PATH" aw focus one`)
	if want := d.Path("gui") + " cli --no-auto-start activate-pane --pane-id 7\n"; result.Code != 0 || d.Read("called") != want {
		t.Fatalf("%+v, and wezterm was called as %q", result, d.Read("called"))
	}
	d.waitForState("one", "idle")
}

// takeRequest does what the glue does before its window has the focus.
func (d desk) takeRequest(term *termtest.Terminal) {
	termtest.Poll(d.t, func() error {
		if len(term.Sets("aw_focus")) == 0 {
			return errors.New("no request has come")
		}
		return os.Rename(d.Path(".local/state/aw/focus"), d.Path(".local/state/aw/focus-taken"))
	})
}

func TestFocusFailsIfTheDesktopRefusesTheWindow(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	one, term := d.onPTY("one")
	one.finish()
	focus := d.Start("sh", "-c", `aw focus one; echo "exit $?"`)
	d.takeRequest(term)
	focus.WaitFor("did not bring its window to the front")
	focus.WaitFor("exit 1")
	if d.find("one").Seen {
		t.Error("it was marked seen")
	}
}

// A script stands in for swaymsg. This process, as the agent's ancestor, has three windows, and the agent is in the third.
func TestFocusTriesTheTerminalsWindowsInSway(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.Write("tree", fmt.Sprintf(`{"nodes":[{"id":1,"pid":%[1]d,"focused":true},{"nodes":[{"id":2,"pid":%[1]d,"urgent":true}]}],`+
		`"floating_nodes":[{"id":3,"pid":%[1]d},{"id":4,"pid":1}]}`, os.Getpid()))
	_, term := d.onPTY("one")
	mocks := filepath.Join(termtest.Root(), "cmd/e2e/deck/testdata/sway")
	focus := d.Start("sh", "-c", `SWAYSOCK=none PATH="$0:$PATH" aw focus one; echo "exit $?"`, mocks)
	d.takeRequest(term)
	focus.WaitFor("exit 0")
	if got := d.Read("called"); got != "[con_id=2] focus\n[con_id=1] focus\n[con_id=3] focus\n" {
		t.Fatalf("swaymsg was called as %q", got)
	}
}

func TestFocusFailsIfTmuxIsInATerminalThatHasLostTheFocus(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "set -s focus-events on")
		tmux.Attach("main").Type("\x1b[O")
		tmux.WaitForFormat("%0", "#{m:*focused*,#{client_flags}}", "0")
		d.inTmux(tmux, tmux.NewWindow(), "one")
		if result := d.Run("aw", "focus", "one"); result.Code != 1 || !strings.Contains(result.Stderr, "cannot reach") {
			t.Fatalf("%+v", result)
		}
	})
}

func TestAFocusThatFailsSaysWhyAndMarksNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	one, _ := d.onPTY("one")
	one.finish()
	for name, want := range map[string]string{"one": `under the title "● one"`, "two": "these are running: one"} {
		if result := d.Run("aw", "focus", name); result.Code == 0 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: %+v", name, result)
		}
	}
	if d.find("one").Seen {
		t.Error("it was marked seen")
	}
}
