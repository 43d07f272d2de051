//go:build wezterm

package wezterm

import (
	"testing"

	"aw/emit"
)

func TestSeenNeedsTheTabAndTheWindowsFocus(t *testing.T) {
	w := start(t)
	p := w.hiddenTab()
	done := emit.Info{State: "done", Agent: "claude", Episode: "first-episode-id"}
	p.announce(done)
	p.keepsTitle("●")
	w.Blur()
	p.activate()
	p.keepsTitle("●")
	w.Focus(w.windows()[0])
	p.wantTitle("○")
	w.waitForFile(".local/state/aw/glue.jsonl", `"event":"seen"`)

	w.first().activate()
	p.announce(done)
	p.keepsTitle("○")
	done.Episode = "second-episode-id"
	p.announce(done)
	p.wantTitle("●")
	w.Press("ctrl+Tab")
	p.wantTitle("○")
}

func TestSeenIsByPane(t *testing.T) {
	w := start(t)
	left := w.first()
	left.split()
	left.set("attention", "1")
	left.keepsTitle("●")
	w.Press("ctrl+shift+Left")
	left.wantTitle(`^\(default\)$`)
}

func TestUnreadLastsUntilTheNextLook(t *testing.T) {
	w := start(t)
	p := w.newTab()
	p.set("aw_state", "done")
	p.wantTitle("○")
	w.Press("ctrl+alt+u")
	p.keepsTitle("●")
	w.Press("ctrl+Tab")
	w.first().wantKeys()
	p.keepsTitle("●")
	w.Press("ctrl+Tab")
	p.wantTitle("○")
}
