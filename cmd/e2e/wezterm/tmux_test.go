//go:build wezterm

package wezterm

import (
	"testing"

	"aw/cmd/internal/dev/termtest"
)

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

func TestAnotherSessionAcrossSSHIsToldReachedAndLeftAgain(t *testing.T) {
	w := start(t)
	ssh, tmux := w.StartSSH(), w.StartTmux(termtest.Need(t, "tmux"), "")
	outer := w.newTab(append([]string{"--"}, ssh(tmux.Argv("attach")...)...)...)
	tmux.WaitForFormat("main", "#{session_attached}", "1")
	agent := tmux.Do("new-session", "-d", "-s", "api", "-P", "-F", "#{pane_id}", "sh")
	tmux.Shell(agent, "aw var aw_state waiting")
	outer.wantTitle("→◆")
	w.waitForFile("notices", "session api")
	w.Press("ctrl+alt+y")
	tmux.WaitForFormat(agent, "#{session_attached}", "1")
	outer.wantTitle("^[^→]*◆")
	// Only a private key can do this step, since no command of the glue's goes back.
	w.Press("ctrl+alt+y")
	tmux.WaitForFormat("main", "#{session_attached}", "1")
}
