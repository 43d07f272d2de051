package tmux_test

import (
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestASetInTmuxAtTheFarEndOfSSHLightsAKittyTab(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		far, ssh := home.StartTmux(program, ""), home.StartSSH()
		home.InstallKittyGlue()
		kitty := home.StartKitty()
		// The far end need not have kitty's terminfo.
		kitty.NewTab("far", append([]string{"env", "TERM=xterm-256color"}, ssh(far.Argv("attach")...)...)...)
		far.WaitForFormat(first, "#{session_attached}", "1")

		hidden := far.NewWindow()
		far.Shell(first, "aw var attention 1")
		kitty.WaitForBar("● far")
		far.Shell(hidden, "aw var aw_state waiting")
		kitty.WaitForBar("◆ far")
		far.Do("kill-pane", "-t", hidden)
		kitty.WaitForBar("● far")
	})
}
