package kitty

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/panetest"
	"aw/cmd/internal/dev/termtest"
	"aw/cmd/internal/panes"
	"aw/emit"
)

func TestTheListingFollowsTabsPanesAndRecords(t *testing.T) {
	home, kitty := start(t, "", "enabled_layouts horizontal")
	listing := panetest.Of(t, home)
	agent := kitty.NewTab("api")
	shell, remote := split(kitty, agent), kitty.NewTab("box")
	info := emit.Info{State: emit.Done, Agent: "claude", Title: "Fix it", Project: "api", Branch: "fix", Episode: "0123456789ab", Since: 7, Message: "Done ✓"}
	kitty.Announce(agent, info)
	kitty.Set(remote, "aw_info", `{"state":"idle","host":"box","socket":"/s","panes":[{"state":"idle","id":"%1"}],`+
		`"others":[{"state":"waiting","id":"%2","session":"night"}]}`, "aw_state", "idle")
	tabs := listing.WaitFor("2 api [done] [] / 3 box [idle waiting]")
	if got := tabs[0].Panes[0].Records[0]; got.Info != info || got.Tmux != nil || tabs[0].Instance != fmt.Sprint(kitty.Cmd.Process.Pid) {
		t.Errorf("got %+v in %+v", got, tabs[0])
	}
	if got := tabs[1].Panes[0].Records[1].Tmux; *got != (panes.InTmux{Host: "box", Socket: "/s", Session: "night", Pane: "%2"}) {
		t.Errorf("got %+v", got)
	}
	left, right := tabs[0].Panes[0].Area, tabs[0].Panes[1].Area
	if left.Left != 0 || right.Left < left.Width || right.Left > left.Width+2 || left.Height != right.Height || left.Width < 20 {
		t.Errorf("the panes are at %+v and %+v", left, right)
	}
	kitty.Remote("resize-window", match(agent), "--increment=10")
	termtest.Poll(t, func() error {
		if now := listing.Pane(agent, 1).Area; now.Width <= left.Width {
			return fmt.Errorf("the pane is still at %+v", now)
		}
		return nil
	})

	kitty.Set(shell, "running", "make")
	kitty.Look(agent)
	listing.WaitFor("2 api [seen done] [running] / 3 box [idle waiting]")
	kitty.Remote("action", "move_tab_forward")
	kitty.Remote("set-tab-title", "web")
	listing.WaitFor("2 box [idle waiting] / 3 web [seen done] [running]")
	kitty.Remote("close-window", match(remote))
	listing.WaitFor("2 web [seen done] [running]")

	kitty.Remote("close-window", "--match=all", "--no-response")
	termtest.Poll(t, func() error {
		if left, _ := filepath.Glob(home.Path("aw/panes/*")); len(left) > 0 {
			return fmt.Errorf("kitty has left %q", left)
		}
		return nil
	})
}

func TestSpinnersDoNotRewriteTheListingAndAKilledKittyIsNoticed(t *testing.T) {
	home, kitty := start(t, "tabs.spinner_ms = 50", "")
	listing := panetest.Of(t, home)
	kitty.Print(1, "\x1b]2;⠋ task\a")
	kitty.Set(1, "aw_state", "working", "spinner", "a")
	listing.WaitFor("1 task [working working]")
	path := home.Path(fmt.Sprintf("aw/panes/kitty-%d.json", kitty.Cmd.Process.Pid))
	before, err := os.Stat(path)
	if err != nil || before.Mode().Perm() != 0o600 {
		t.Fatal(before, err)
	}
	for _, frame := range []string{"⠙", "⠹", "⠸", "⠼"} {
		kitty.Print(1, "\x1b]2;"+frame+" task\a")
		kitty.Set(1, "spinner", frame)
		time.Sleep(600 * time.Millisecond) // Together these outlast the delay of a new title.
	}
	if after, _ := os.Stat(path); !after.ModTime().Equal(before.ModTime()) {
		t.Error("the listing was written again")
	}

	changes := listing.Changes()
	_ = kitty.Cmd.Process.Signal(syscall.SIGKILL)
	termtest.Poll(t, func() error {
		if _, err := os.Stat(path); err == nil || changes.Load() == 0 {
			return errors.New("the watch has not noticed")
		}
		return nil
	})
	listing.WaitFor("")
}

func TestRequestsFocusMarkAndReadAPane(t *testing.T) {
	home, kitty := start(t, "", "")
	listing, ctx := panetest.Of(t, home), t.Context()
	id := kitty.Launch("--type=os-window")
	kitty.Look(1)
	kitty.Print(id, "\x1b[H\x1b[2J\x1b[31mred\x1b[m\r\n"+strings.Repeat("x", 200)+"\r\n")
	kitty.Announce(id, emit.Info{State: emit.Idle, Agent: "pi"})
	pane := listing.Pane(id, 1)

	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			lines, err := pane.Control.Screen(ctx)
			if err != nil || len(lines) != pane.Area.Height || !strings.Contains(lines[0], "31mred") || strings.Count(lines[1], "x") != pane.Area.Width {
				t.Errorf("got %q, %v for %+v", lines, err, pane.Area)
			}
		})
	}
	readers.Wait()

	if err := pane.Control.MarkUnread(ctx, pane.Records[0]); err != nil || !listing.Pane(id, 1).Records[0].Unread {
		t.Errorf("not marked: %v", err)
	}
	// The requests must still be heard by a glue that has replaced the first.
	home.Write(".config/aw/config.toml", "tabs.style = 'ascii'")
	home.Write(glueFile, home.Run("aw", "gen", "kitty").Stdout)
	kitty.Remote("action", "load_config_file")
	waitForFile(t, home, "bar-2.json", `" * sh`)
	if err := pane.Control.Focus(ctx, pane.Records[0]); err != nil || !kitty.Pane(id).Focused {
		t.Errorf("not focused: %v", err)
	}

	kitty.Set(id, "aw_state", "working")
	listing.WaitFor("1 sh [working]")
	for want, record := range map[string]panes.Record{"has changed": pane.Records[0], "only what is done": listing.Pane(id, 1).Records[0]} {
		if err := pane.Control.MarkUnread(ctx, record); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
	kitty.Remote("close-window", match(id))
	listing.WaitFor("")
	if err := pane.Control.Focus(ctx, pane.Records[0]); err == nil || !strings.Contains(err.Error(), "has closed") {
		t.Errorf("for a closed pane: %v", err)
	}
	if left, _ := filepath.Glob(home.Path("aw/panes/*")); len(left) != 2 {
		t.Errorf("the folder has %q; want only the listing and the pipe", left)
	}
}

func TestRequestsNeedNoRemoteControl(t *testing.T) {
	home := newHome(t, "", "allow_remote_control no")
	home.Write("session", "launch sh\nnew_tab api\nlaunch sh -c 'echo hello; aw var aw_state waiting; exec cat'\n")
	home.StartDisplay()
	kitty := home.Command("kitty", "--session", home.Path("session"))
	if err := kitty.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = kitty.Process.Kill(), kitty.Wait() })
	if lines, err := panetest.Of(t, home).Pane(2, 1).Control.Screen(t.Context()); err != nil || !strings.Contains(lines[0], "hello") {
		t.Errorf("got %q, %v", lines, err)
	}
}
