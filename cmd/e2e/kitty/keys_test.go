package kitty

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestJumpGoesByNeedAndCycles(t *testing.T) {
	_, kitty := start(t, "seen.delay_ms = 60000", "enabled_layouts stack")
	done := kitty.NewTab("two")
	waiting, failed := split(kitty, done), kitty.NewTab("three")
	kitty.Set(done, "aw_state", "done")
	kitty.Set(waiting, "aw_state", "waiting")
	kitty.Set(failed, "aw_state", "error")
	kitty.WaitForBar("✗ three")
	for _, pane := range []int{waiting, failed, done, waiting} {
		kitty.Press("ctrl+alt+y")
		kitty.WaitForFocus(pane)
	}
}

func TestJumpReachesAnotherWindow(t *testing.T) {
	home, kitty := start(t, "", "")
	passed := kitty.Launch("--type=os-window")
	waiting := split(kitty, passed)
	kitty.Look(passed)
	kitty.Look(1)
	kitty.Set(passed, "aw_state", "done")
	kitty.Set(waiting, "aw_state", "waiting")
	waitForFile(t, home, "bar-2.json", `\u25c6`)
	kitty.Press("ctrl+alt+y")
	kitty.WaitForFocus(waiting)
	kitty.Press("ctrl+alt+y")
	kitty.WaitForFocus(passed)
}

func TestThePickerListsAgentsAndGoesToOne(t *testing.T) {
	home, kitty := start(t, "deck.picker = true", "")
	kitty.Press("ctrl+alt+a")
	kitty.WaitForText(0, "No agents")
	kitty.Press("Escape")
	waitForPanes(t, kitty, 1)

	fresh, working, waiting := kitty.NewTab("a"), kitty.NewTab("b"), kitty.NewTab("c")
	kitty.Announce(fresh, emit.Info{State: emit.Idle, Agent: "pi", Fresh: true})
	kitty.Announce(working, emit.Info{State: emit.Working, Agent: "codex", Cwd: home.Path("api"), Message: fmt.Sprintf("%0200d", 0)})
	kitty.Announce(waiting, emit.Info{State: emit.Waiting, Name: "日本", Host: "box", Cwd: "/srv", Message: "Run $(rm)?"})
	kitty.WaitForBar("◆ c")
	kitty.Press("ctrl+alt+a")
	deck := kitty.WaitForText(0, "fresh")
	kitty.Screenshot("kitty-deck")
	if !regexp.MustCompile(`◆ +waiting +日本 +box +/srv +\d+s +Run \$\(rm\)\?\s+.*working +codex .* ~/api .*\s+.*◌ +fresh +pi`).MatchString(deck) {
		t.Errorf("the deck is\n%s", deck)
	}
	kitty.Press("2")
	kitty.WaitForFocus(working)
}

func TestALongPickerKeepsItsNeediestInSight(t *testing.T) {
	_, kitty := start(t, "deck.picker = true", "")
	pane := kitty.NewTab("many")
	idle := strings.Repeat(`{"state":"idle","agent":"pi"},`, 60)
	kitty.Set(pane, "aw_info", `{"state":"waiting","panes":[`+idle+`{"state":"waiting","name":"first"}]}`, "aw_state", "waiting")
	kitty.WaitForBar("+57] many")
	kitty.Press("ctrl+alt+a")
	kitty.WaitForText(0, "first")
	kitty.Screenshot("kitty-long-deck")
	kitty.WaitForText(0, " more")
}

func waitForPanes(t *testing.T, kitty *termtest.Kitty, count int) {
	t.Helper()
	termtest.Poll(t, func() error {
		if panes := kitty.Panes(); len(panes) != count {
			return fmt.Errorf("kitty has %+v; want %d panes", panes, count)
		}
		return nil
	})
}

func TestTheUsersKeysWin(t *testing.T) {
	_, kitty := start(t, "deck.picker = true\nkeys.deck = 'Ctrl+Shift+F9'", "map ctrl+alt+y set_tab_title mine\nmap ctrl+alt+u no_op")
	kitty.Set(kitty.NewTab("api"), "aw_state", "waiting")
	kitty.WaitForBar("◆ api")
	kitty.Type(1, "stty -icanon; echo rea''dy; cat -v\n")
	kitty.WaitForText(1, "ready")
	kitty.Press("ctrl+alt+y", "ctrl+alt+u")
	kitty.WaitForText(1, "^[^U")
	kitty.WaitForBar("mine | ◆ api")
	kitty.WaitForFocus(1)
	kitty.Press("ctrl+shift+F9")
	kitty.WaitForText(0, "waiting")
}

func TestOnlyTheTokenMovesTheFocus(t *testing.T) {
	home, kitty := start(t, "", "")
	pane := kitty.NewTab("api")
	home.Write(".local/state/aw/focus", "secret")
	kitty.Set(pane, "aw_focus", "guess", "aw_state", "idle")
	kitty.WaitForBar("○ api")
	kitty.WaitForFocus(1)
	kitty.Set(pane, "aw_focus", "secret")
	kitty.WaitForFocus(pane)
}
