//go:build wezterm

package wezterm

import (
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/panetest"
	"aw/emit"
)

// openDeck returns the deck's pane, which is the newest.
func (w *terminal) openDeck() pane {
	count := len(w.list())
	w.Press("ctrl+alt+a")
	w.wantPanes(count + 1)
	return w.list()[count]
}

func (w *terminal) wantPanes(count int) {
	w.t.Helper()
	w.poll(func() (any, bool) { return w.list(), len(w.list()) == count })
}

func TestTheDeckAnswersAndLeavesTheTabsAsTheyWere(t *testing.T) {
	w := start(t, `config.keys = { { key = 'F5', action = wezterm.action.ActivateLastTab } }`)
	asker := w.NewAsker("api")
	agent, last := w.hiddenTab(append([]string{"--"}, asker.Argv...)...), w.newTab()
	asker.Ask("make test")
	last.wantKeys()
	shell := w.first().split()
	shell.activate()
	shell.wantKeys()

	for _, closing := range []string{"Escape", "ctrl+alt+a", "y"} {
		w.openDeck().wantText(`(?s)wezterm 2.*1\. Once`)
		time.Sleep(time.Second) // The deck takes no answer before the user can have read the dialog.
		w.Press(closing)
		w.wantPanes(4)
		shell.wantKeys()
	}
	asker.WaitForLog("once make test")
	if now := w.pane(shell.id()); now.Size != shell.Size {
		t.Errorf("the pane was %+v, and is %+v", shell, now)
	}
	w.Press("F5")
	last.wantKeys()

	w.openDeck().wantText("api +working")
	w.Press("Return")
	w.wantPanes(4)
	w.Press("z")
	agent.wantText("> z")
}

func TestTheListingAndItsRequests(t *testing.T) {
	w := start(t)
	near, far := w.hiddenTab(), w.hiddenTab("--new-window", "--workspace", "away")
	near.print("\x1b[2J\x1b[H\x1b[31mred\x1b[m")
	near.announce(emit.Info{State: emit.Idle, Agent: "pi"})
	far.announce(emit.Info{State: emit.Waiting, Agent: "codex", Host: "box"})
	near.split()
	w.first().activate()
	listing := panetest.Of(t, w.Home)
	listed := listing.Pane(near.ID, 1)
	if lines, err := listed.Control.Screen(t.Context()); err != nil || !strings.Contains(lines[0], "31mred") {
		t.Errorf("got %q, %v", lines, err)
	}
	if err := listed.Control.MarkUnread(t.Context(), listed.Records[0]); err != nil {
		t.Error(err)
	}
	near.wantTitle("●")

	listing.Pane(far.ID, 1)
	if all := w.must("aw", "list", "--all"); !strings.Contains(all, "wezterm away:1") {
		t.Errorf("aw list --all prints:\n%s", all)
	}
	w.must("aw", "focus", "codex")
	far.wantKeys()
	w.stop()
	listing.WaitFor("")
}
