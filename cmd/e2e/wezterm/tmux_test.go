//go:build wezterm

package wezterm

import "testing"

func TestHiddenTmuxWindowLightsTheTabAndJumpEntersIt(t *testing.T) {
	w := start(t)
	tmux := []string{"tmux", "-S", w.Path("tmux.sock"), "-f", "/dev/null"}
	w.must(append(tmux, "new-session", "-d", "cat")...)
	t.Cleanup(func() { w.Run(append(tmux, "kill-server")...) })
	outer := w.newTab(append(append([]string{"--"}, tmux...), "attach")...)
	outer.wantText(`\[0\]`)
	w.must(append(tmux, "new-window", "-d", "echo inner; aw var aw_state error; exec cat")...)
	outer.keepsTitle("✗")
	w.first().activate()
	w.Press("ctrl+alt+y")
	outer.wantText("inner")
	outer.wantTitle("○")
}
