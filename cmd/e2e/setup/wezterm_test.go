//go:build wezterm

package setup_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestARunningWezTermTakesTheGlueAndEachChangeOfOptions(t *testing.T) {
	home := termtest.NewHome(t)
	home.Write(wezTermLua, "local config = { check_for_updates = false, animation_fps = 1 }\nreturn config\n")
	home.StartDisplay()
	gui := home.Command(termtest.Need(t, "wezterm"), "start", "--", "sh", "-c", "echo >started; exec cat")
	check(t, gui.Start())
	t.Cleanup(func() {
		_ = gui.Process.Kill()
		_ = gui.Wait()
	})
	termtest.Poll(t, func() error {
		_, err := os.Stat(home.Path("started"))
		return err
	})
	waitForDoctor := func(text string) {
		t.Helper()
		termtest.Poll(t, func() error {
			if out := home.Run("aw", "doctor").Stdout; !strings.Contains(out, text) {
				return fmt.Errorf("no %q in:\n%s", text, out)
			}
			return nil
		})
	}
	loaded := fmt.Sprintf("WezTerm (pid %d) has loaded today's glue and bound its keys", gui.Process.Pid)

	aw(t, home, 0, "install --yes wezterm")
	waitForDoctor(loaded)

	home.Write(configFile, "glyphs.waiting = 'W!'\n")
	wantAll(t, aw(t, home, 0, "install --yes wezterm"), "has loaded the new glue")
	wantAll(t, aw(t, home, 0, "doctor"), loaded)

	// Only the running WezTerm can know of a setting that the config computes.
	replaceIn(home, wezTermLua, "\nreturn config\n", "\nconfig['enable_' .. 'tab_bar'] = 1 > 2\nreturn config\n")
	waitForDoctor("enable_tab_bar = false hides the tab bar")
}
