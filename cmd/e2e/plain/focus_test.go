package plain_test

import (
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// Scripts stand in for the terminals' and the desktops' commands. They note their arguments, and the test then reports the focus.
func TestFocusCallsEachTerminalsOwnWay(t *testing.T) {
	termtest.NeedLinux(t, "commands")
	for env, want := range map[string]string{
		"TERM_PROGRAM=iTerm.app ITERM_SESSION_ID=w0t1p0:AB":                                              "iterm2:reveal?sessionid=w0t1p0%3AAB",
		"TERM_PROGRAM=WarpTerminal WARP_FOCUS_URL=warp://session/1":                                      "warp://session/1",
		"TERM=xterm-ghostty GHOSTTY_SURFACE_ID=0x00000000000000ff":                                       "org.gtk.Actions.Activate -- present-surface [<uint64 255>] {}",
		"VTE_VERSION=1 GNOME_TERMINAL_SERVICE=:1.2 GNOME_TERMINAL_SCREEN=/org/gnome/Terminal/screen/a_b": "ActivateResult -- 'a-b' [] 0",
		"KONSOLE_DBUS_SERVICE=:1.2 KONSOLE_DBUS_SESSION=/Sessions/3 KONSOLE_DBUS_WINDOW=/Windows/1":      "/Windows/1 org.kde.konsole.Window.setCurrentSession int32:3",
		"TERM=foot HYPRLAND_INSTANCE_SIGNATURE=1":                                                        "dispatch focuswindow address:0x2",
	} {
		t.Run(env, func(t *testing.T) {
			home := newHome(t, "", strings.Fields(env)...)
			for _, program := range []string{"xdg-open", "gdbus", "dbus-send"} {
				standIn(home, program, `echo "$*" >>~/called`)
			}
			standIn(home, "hyprctl", `case $2 in
clients) echo '[{"address":"0x1","title":"◆ bot"},{"address":"0x2","title":"◆ bot [aw '"$(cat ~/wrapper)"']"}]' ;;
activewindow) echo '{}' ;;
*) echo "$*" >>~/called; echo ok ;;
esac`)
			p := start(t, home, "", "sh", "-c", `echo $$ >wrapper; exec "$@"`, "sh")
			p.askForFocus(focusOut)
			p.enter("waiting", "Run it?")
			if result := home.Run("aw", "focus", "bot"); result.Code != 1 || !strings.Contains(result.Stderr, `under the title "◆ bot"`) {
				t.Errorf("with no report of the focus, it gave %+v", result)
			}
			if called := home.Read("called"); !strings.Contains(called, want) {
				t.Errorf("it called %q", called)
			}
			p.send(focusIn)
			if result := home.Run("aw", "focus", "bot"); result.Code != 0 {
				t.Errorf("%+v", result)
			}
		})
	}
}

func TestJumpGoesOnFromAnAgentThatIsLookedAt(t *testing.T) {
	home := newHome(t, "")
	p := start(t, home, "")
	if result := home.Run("aw", "jump"); result.Code != 1 || !strings.Contains(result.Stderr, "no agent needs you") {
		t.Errorf("%+v", result)
	}
	second := newAgent(t, home, "second")
	home.Start(second.command()...)
	second.enter("error", "It broke")
	p.askForFocus(focusOut)
	p.enter("waiting", "Run it?")
	for _, step := range [][2]string{{focusOut, "bot"}, {focusIn, "second"}} {
		p.send(step[0])
		if result := home.Run("aw", "jump"); !strings.Contains(result.Stderr, "cannot go to "+step[1]) {
			t.Errorf("after %q: %+v", step[0], result)
		}
	}
}

func TestKonsolesTabFollowsTheTitleAndGetsItsFormatBack(t *testing.T) {
	for format, want := range map[string]string{"%d : %n": "%w", "build": "◆ build"} {
		t.Run(format, func(t *testing.T) {
			home := newHome(t, "", "KONSOLE_DBUS_SERVICE=:1.2", "KONSOLE_DBUS_SESSION=/Sessions/3")
			standIn(home, "dbus-send", "printf '   %s' '"+format+"'")
			p := start(t, home, "")
			p.enter("waiting", "Run it?")
			p.WaitFor(osc("30;" + want))
			if out := p.exit(); !strings.Contains(out, osc("30;"+format)+restoreTitle) {
				t.Errorf("got %q", out)
			}
		})
	}
}
