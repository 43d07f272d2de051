package kitty

import (
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/panetest"
	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestTheDeckCoversTheTabAnswersAndLeavesItAsItWas(t *testing.T) {
	home, kitty := start(t, "", "enabled_layouts horizontal")
	asker := home.NewAsker("api")
	agent := kitty.NewTab("api", asker.Argv...)
	shell := split(kitty, 1)
	kitty.Look(shell)
	kitty.Type(shell, "trap 'echo resized' WINCH; aw var running make; echo rea''dy\n")
	kitty.WaitForText(shell, "ready")
	listing := panetest.Of(t, home)
	before := listing.Pane(shell, 1).Area
	asker.Ask("make test")

	for _, closing := range []string{"Escape", "ctrl+alt+a", "y"} {
		kitty.Press("ctrl+alt+a")
		waitForPanes(t, kitty, 4)
		kitty.WaitForText(0, "1. Once")
		kitty.WaitForText(0, "kitty 1")
		kitty.Screenshot("kitty-top")
		time.Sleep(time.Second) // The deck takes no answer before the user can have read the dialog.
		kitty.Press(closing)
		waitForPanes(t, kitty, 3)
		kitty.WaitForFocus(shell)
	}
	asker.WaitForLog("once make test")
	kitty.Type(shell, "echo aft''er\n")
	if screen := kitty.WaitForText(shell, "after"); strings.Count(screen, "resized") != 1 || listing.Pane(shell, 1).Area != before {
		t.Errorf("the pane was at %+v, and now shows:\n%s", before, screen)
	}

	kitty.Announce(1, emit.Info{State: emit.Waiting, Agent: "codex", Host: "box"})
	for _, pane := range []int{1, agent} {
		kitty.Press("ctrl+alt+a")
		kitty.WaitForText(0, "runs on box")
		if pane == agent {
			kitty.Press("End")
		}
		kitty.Press("Return")
		kitty.WaitForFocus(pane)
		waitForPanes(t, kitty, 3)
	}
}

func TestThePickerStandsInForAnAwThatFails(t *testing.T) {
	home, kitty := start(t, "", "")
	home.Run("cp", termtest.AW(), "broken")
	home.Write(glueFile, home.Run(home.Path("broken"), "gen", "kitty").Stdout)
	home.WriteScript("broken", []string{"false"})
	kitty.Remote("action", "load_config_file")
	kitty.Set(kitty.NewTab("api"), "aw_state", "waiting")
	kitty.WaitForBar("◆ api")
	kitty.Press("ctrl+alt+a")
	kitty.WaitForText(0, "waiting")
	kitty.Press("1")
	kitty.WaitForFocus(2)
}
