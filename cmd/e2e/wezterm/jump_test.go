//go:build wezterm

package wezterm

import (
	"testing"

	"aw/emit"
)

func TestJumpGoesByNeedAcrossTabsAndWorkspaces(t *testing.T) {
	w := start(t)
	limited, failed := w.hiddenTab(), w.hiddenTab()
	failed.split()
	away := w.hiddenTab("--new-window", "--workspace", "away")
	limited.set("aw_state", "limited")
	away.set("aw_state", "waiting")
	failed.set("aw_state", "error")
	failed.wantTitle("✗")
	for _, stop := range []pane{away, failed, limited, away} {
		w.Press("ctrl+alt+y")
		stop.wantKeys()
	}
	away.wantTitle("◆")
}

func TestJumpReachesAnotherWindow(t *testing.T) {
	w := start(t)
	// Only a window manager lets a program move the focus.
	w.background(w.Command("openbox", "--sm-disable"))
	w.poll(func() (any, bool) {
		result := w.Run("xdotool", "get_desktop")
		return result, result.Code == 0 && len(w.windows()) == 1
	})
	home := w.windows()[0]
	other := w.newTab("--new-window")
	w.poll(func() (any, bool) { return w.windows(), len(w.windows()) == 2 })
	w.Xdotool("windowactivate", "--sync", home)
	other.set("aw_state", "done")
	other.keepsTitle("●")
	w.Press("ctrl+alt+y")
	other.wantKeys()
	other.wantTitle("○")
}

func TestThePickerListsAgentsAndGoesToOne(t *testing.T) {
	w := startWithPicker(t)
	fresh, busy := w.hiddenTab(), w.hiddenTab()
	asking := w.hiddenTab("--new-window", "--workspace", "away")
	asking.announce(emit.Info{State: "waiting", Name: "api", Host: "far", Cwd: "/srv/api", Message: "Run \x1b[2Jmake?"})
	fresh.announce(emit.Info{State: "idle", Agent: "pi", Fresh: true})
	busy.announce(emit.Info{State: "working", Agent: "codex"})
	busy.wantTitle(spinner)
	w.Press("ctrl+alt+a")
	// The list leaves overlays out, but they are panes, numbered like any other.
	deck := pane{w: w, ID: asking.ID + 1}
	deck.wantText(`◆ +waiting +api +far +workspace away +/srv/api +\d+s +Run \[2Jmake\?\s+.*working +codex.*\s+.*◌ +fresh +pi`)
	w.Press("Down", "Return")
	busy.wantKeys()

	w.Press("ctrl+alt+a")
	deck.ID++
	deck.wantText("api")
	w.Press("Escape")
	busy.wantKeys()

	w.Press("ctrl+alt+a")
	deck.ID++
	deck.wantText("api")
	w.Press("Return")
	asking.wantKeys()
}

func TestFocusCommandReachesAWrappedAgent(t *testing.T) {
	w := start(t)
	for name, place := range map[string][]string{"near": nil, "far": {"--new-window", "--workspace", "away"}} {
		agent := w.hiddenTab(append(place, "--", "aw", "wrap", "--name", name, "cat")...)
		w.poll(func() (any, bool) {
			result := w.Run("aw", "focus", name)
			return result, result.Code == 0
		})
		agent.wantKeys()
	}
}

func TestOutputCannotTakeTheFocus(t *testing.T) {
	w := start(t)
	thief := w.hiddenTab()
	w.Write(".local/state/aw/focus", "token")
	thief.print(setVar("aw_focus", "guess") + setVar("aw_focus", "") + setVar("aw_state", "done"))
	thief.keepsTitle("●")
	w.first().wantKeys()
	thief.set("aw_focus", "token")
	thief.wantKeys()
}
