package kitty

import (
	"testing"

	"aw/emit"
)

const journal = ".local/state/aw/glue.jsonl"

func TestSeenNeedsTheFocus(t *testing.T) {
	home, kitty := start(t, "", "")
	pane := kitty.NewTab("api")
	kitty.Announce(pane, emit.Info{State: emit.Done, Episode: "first"})
	keeps(t, kitty, "● api")
	kitty.Look(pane)
	kitty.WaitForBar("○ api")
	waitForFile(t, home, journal, `"episode":"first","event":"seen","state":"done"}`)

	kitty.Blur()
	kitty.Announce(pane, emit.Info{State: emit.Error, Episode: "second"})
	keeps(t, kitty, "✗ api")
	kitty.Look(pane)
	kitty.WaitForBar("○ api")
}

func TestSeenByPaneOrByTab(t *testing.T) {
	t.Run("pane", func(t *testing.T) {
		_, kitty := start(t, "", "")
		kitty.Set(split(kitty, 1), "attention", "1")
		keeps(t, kitty, "● sh")
	})
	t.Run("tab", func(t *testing.T) {
		_, kitty := start(t, `seen.scope = "tab"`, "")
		kitty.Set(split(kitty, 1), "aw_state", "done")
		kitty.WaitForBar("○ sh")
	})
}

func TestUnreadHoldsUntilTheUserComesBack(t *testing.T) {
	_, kitty := start(t, "", "")
	other := kitty.NewTab("other")
	kitty.Set(1, "aw_state", "done")
	kitty.WaitForBar("○ sh")
	kitty.Press("ctrl+alt+u")
	keeps(t, kitty, "● sh")
	kitty.Look(other)
	keeps(t, kitty, "● sh")
	kitty.Look(1)
	kitty.WaitForBar("○ sh")
}

func TestSeenOutlivesKitty(t *testing.T) {
	home, kitty := start(t, "", "")
	done := emit.Info{State: emit.Done, Episode: "an-id-that-is-unique"}
	kitty.Announce(1, done)
	waitForFile(t, home, journal, `"seen"`)
	kitty.Stop()
	kitty = home.StartKitty()
	kitty.Announce(kitty.NewTab("again"), done)
	kitty.WaitForBar("○ again")
}
