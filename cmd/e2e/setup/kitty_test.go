package setup_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestARealKittyLoadsWhatWasInstalled(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write(".config/kitty/kitty.conf", "font_size 9\r\nscrollback_lines 99")
	home.Write("bin/notice", "#!/bin/sh\necho \"$@\" >>\"$HOME/notices\"\n")
	aw(t, home, 0, "install --yes kitty")
	home.Write(configFile, fmt.Sprintf("glyphs.waiting = 'W!'\nnotices.command = [%q]\n", home.Path("bin/notice")))
	aw(t, home, 0, "install --yes kitty")

	kitty := home.StartKitty()
	kitty.Set(kitty.NewTab("agent"), "aw_state", "waiting")
	kitty.WaitForBar("W! agent")
	kitty.Type(1, "aw doctor --notify >report\n")
	termtest.Poll(t, func() error {
		if notices := home.Read("notices"); !strings.Contains(strings.ToLower(notices), "test") {
			return fmt.Errorf("the notices are %q after:\n%s", notices, home.Read("report"))
		}
		return nil
	})
	kitty.Type(1, "aw doctor\n")
	kitty.WaitForText(1, "terminal  kitty 0.")

	// Another machine has kitty.conf and nothing else.
	kitty.Stop()
	for _, file := range []string{"aw.py", "aw.conf"} {
		check(t, os.Remove(home.Path(".config/kitty/"+file)))
	}
	if panes := home.StartKitty().Panes(); len(panes) != 1 {
		t.Errorf("kitty shows an error: %+v", panes)
	}
	wantNone(t, home.Read("kitty.log"), "aw.")
}

// waitForDoctor runs aw doctor in kitty's first pane until it has said all the parts, and returns what it said.
func waitForDoctor(t *testing.T, home *termtest.Home, kitty *termtest.Kitty, parts ...string) (report string) {
	t.Helper()
	termtest.Poll(t, func() error {
		home.Write("report", "")
		kitty.Type(1, "aw doctor >said; echo \"code $?\" >>said; mv said report\n")
		termtest.Poll(t, func() error {
			if report = home.Read("report"); report == "" {
				return fmt.Errorf("aw doctor has not ended:\n%s", home.Read("said"))
			}
			return nil
		})
		for _, part := range parts {
			if !strings.Contains(report, part) {
				return fmt.Errorf("no %q in:\n%s", part, report)
			}
		}
		return nil
	})
	return report
}

func TestARunningKittyTakesTheGlueAndEachChangeOfOptions(t *testing.T) {
	t.Parallel()
	termtest.Need(t, "ps")
	home := termtest.NewHome(t)
	kitty := home.StartKitty()
	wantAll(t, aw(t, home, 0, "install --yes kitty"), "has not loaded aw's glue", "open a new tab")
	waitForDoctor(t, home, kitty, "this kitty has not loaded aw's glue", "code 1")

	// The signal does what the key for reloading does.
	check(t, kitty.Cmd.Process.Signal(syscall.SIGUSR1))
	var agent int
	termtest.Poll(t, func() error {
		if agent = kitty.NewTab("agent"); strings.Contains(aw(t, home, 0, "doctor"), "has not loaded") {
			return fmt.Errorf("tab %d has not loaded the watcher", agent)
		}
		return nil
	})
	waitForDoctor(t, home, kitty, "has loaded today's glue and bound its keys", "code 0")
	kitty.Set(agent, "aw_state", "waiting")
	kitty.WaitForBar("◆ agent")

	home.Write(configFile, "glyphs.waiting = 'W!'\nkeys.jump = 'ctrl+shift+j'\n")
	wantAll(t, aw(t, home, 0, "install --yes kitty"), "has loaded the new glue", "there is no jump key")
	kitty.WaitForBar("W! agent")
	wantNone(t, waitForDoctor(t, home, kitty, "kitty already uses ctrl+shift+j", "code 1"), "ok    kitty")
}
