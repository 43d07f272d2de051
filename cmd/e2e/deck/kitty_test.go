package deck_test

import (
	"strconv"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func (d desk) inKitty(kitty *termtest.Kitty, name string, env ...string) (agent, int) {
	pane := kitty.NewTab(name, append(append([]string{"env"}, env...), wrapped(name)...)...)
	d.waitForState(name, "idle")
	return agent{d, name, func(line string) { kitty.Type(pane, line+"\n") }}, pane
}

func TestFocusAndTopInKittyNeedNoRemoteControl(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.InstallKittyGlue()
	kitty := d.StartKitty()
	one, first := d.inKitty(kitty, "one", "KITTY_LISTEN_ON=")
	two, second := d.inKitty(kitty, "two", "KITTY_LISTEN_ON=")
	one.finish()
	two.finish()
	kitty.WaitForBar("● one | ● two")
	d.focus("two")
	kitty.WaitForFocus(second)
	kitty.WaitForBar("● one | ○ two")

	top := kitty.NewTab("top", "aw", "top")
	kitty.Look(top)
	kitty.WaitForText(top, "screen of one")
	kitty.Screenshot("top")
	kitty.Press("Return")
	kitty.WaitForFocus(first)
	kitty.WaitForBar("○ one | ○ two")
	kitty.WaitForText(top, "○ one")
}

func TestFocusInKittyWithoutTheGlue(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	kitty := d.StartKitty()
	_, pane := d.inKitty(kitty, "one")
	d.focus("one")
	kitty.WaitForFocus(pane)
}

func TestTabStatusLineAndListAgreeWithTmuxInKitty(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "run-shell 'aw gen tmux | tmux source-file -'")
		d.InstallKittyGlue()
		kitty := d.StartKitty()
		tab := kitty.NewTab("tmux", append([]string{"env", "TERM=xterm-256color"}, tmux.Argv("attach")...)...)
		tmux.WaitForFormat("%0", "#{m:kitty*,#{client_termtype}}", "1")
		one := d.inTmux(tmux, "%0", "one")

		// The pane is on tmux's screen, but its tab is not in front.
		one.finish()
		kitty.WaitForBar("● tmux")
		d.Run("env", "TMUX="+tmux.Socket+","+strconv.Itoa(tmux.PID)+",0", "aw", "tmux-hook", "look")
		if state := tmux.Format("%0", "#{@aw_state}"); state != "done" || d.find("one").Seen {
			t.Fatalf("tmux shows %s, and the list %+v", state, d.find("one"))
		}
		kitty.Look(tab)
		kitty.WaitForBar("○ tmux")
		tmux.WaitForFormat("%0", "#{@aw_state}", "idle")
		d.waitForState("one", "idle")

		kitty.Look(1)
		tmux.Do("select-window", "-t", tmux.NewWindow())
		one.finish()
		kitty.WaitForBar("● tmux")
		d.focus("one")
		kitty.WaitForFocus(tab)
		kitty.WaitForBar("○ tmux")
		d.waitForClients(tmux, "%0")
	})
}
