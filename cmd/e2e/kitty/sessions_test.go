package kitty

import (
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestOtherSessionsAcrossSSHAreToldReachedAndLeftAgain(t *testing.T) {
	home := newHome(t, "deck.picker = true\n"+noticesToFile, commonTerm)
	ssh, tmux := home.StartSSH(), home.StartTmux(termtest.Need(t, "tmux"), "")
	kitty := home.StartKitty()
	kitty.Look(kitty.NewTab("far", ssh(tmux.Argv("attach")...)...))
	tmux.WaitForFormat("main", "#{session_attached}", "1")
	shell := tmux.Format("main", "#{pane_id}")
	newAgent := func(session string) string {
		pane := tmux.Do("new-session", "-d", "-s", session, "-P", "-F", "#{pane_id}", "sh")
		tmux.Split(pane)
		tmux.Shell(pane, "aw var aw_state idle")
		return pane
	}
	press := func(key, pane string) {
		t.Helper()
		kitty.Press(key)
		tmux.WaitForFormat("", "#{S:#{?session_attached,#{pane_id},}}", pane)
	}
	api, web := newAgent("api"), newAgent("web")

	tmux.Shell(api, "aw var aw_state waiting")
	kitty.WaitForBar("| →◆ far")
	waitForFile(t, home, "notices", "session api")
	press("ctrl+alt+y", api)
	kitty.WaitForBar("| ◆ far")
	press("ctrl+alt+y", shell)
	kitty.WaitForBar("| →◆ far")

	// The deck is a move of the user's own, so the next jump starts from where it has led.
	kitty.Press("ctrl+alt+a")
	kitty.WaitForText(0, "session api")
	press("1", api)
	tmux.Shell(api, "aw var aw_state idle")
	tmux.Shell(web, "aw var aw_state waiting")
	kitty.WaitForBar("| ○ →◆ far")
	press("ctrl+alt+y", web)
	kitty.WaitForBar("| ◆ far")
	press("ctrl+alt+y", api)

	if notices := home.Read("notices"); strings.Count(notices, "session api") != 1 {
		t.Errorf("notified of %q", notices)
	}
}
