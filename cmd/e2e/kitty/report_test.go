package kitty

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/cmd/internal/terminals"
)

const glueFile = ".config/kitty/aw.py"

func ask(t *testing.T, home *termtest.Home, kitty *termtest.Kitty) (report terminals.Report) {
	t.Helper()
	termtest.Poll(t, func() error {
		var answered bool
		if report, answered = terminals.Ask(home.Dir, func(name, value string) error { kitty.Set(1, name, value); return nil }); !answered {
			return fmt.Errorf("kitty does not answer: %s", home.Read("kitty.log"))
		}
		return nil
	})
	return report
}

func TestKittyReportsItsGlueKeysAndBarWhileItRuns(t *testing.T) {
	home, kitty := start(t, "keys.jump = 'ctrl+shift+j'", "map ctrl+alt+u no_op")
	report := ask(t, home, kitty)
	keys := map[string]terminals.Key{"jump": {Chord: "ctrl+shift+j"}, "deck": {Chord: "ctrl+alt+a", Bound: true}, "unread": {Chord: "ctrl+alt+u"}}
	if report.Digest == "" || report.Digest != terminals.Digest(home.Read(glueFile)) || report.File != home.Path(glueFile) ||
		report.PID != kitty.Cmd.Process.Pid || !maps.Equal(report.Keys, keys) || report.TabBar != terminals.BarShown || len(report.Problems) > 0 {
		t.Errorf("got %+v", report)
	}
	conf := home.Read(".config/kitty/kitty.conf")
	for setting, want := range map[string]string{"tab_bar_min_tabs 2": terminals.BarNeedsTabs, "tab_bar_style hidden": terminals.BarHidden} {
		home.Write(".config/kitty/kitty.conf", conf+setting)
		kitty.Remote("action", "load_config_file")
		if report := ask(t, home, kitty); report.TabBar != want || report.TabBarSetting != setting {
			t.Errorf("with %s: got %+v", setting, report)
		}
	}
	kitty.Stop()
	if reports := terminals.Running(home.Dir); len(reports) > 0 {
		t.Errorf("after kitty has ended: %+v", reports)
	}
}

func TestNewOptionsTakeEffectWithNoRestart(t *testing.T) {
	home, kitty := start(t, "", "")
	waiting := kitty.NewTab("api")
	kitty.Set(1, "aw_state", "done")
	kitty.Set(waiting, "aw_state", "waiting")
	kitty.WaitForBar("○ sh | ◆ api")
	kitty.Blur()
	for _, step := range [][2]string{
		{"tabs.style = 'ascii'", "o sh | ? api"},
		{"tabs.enabled = false", "sh | api"},
		{"keys.jump = 'ctrl+alt+j'", "◯ sh | ◆ api"},
	} {
		home.Write(".config/aw/config.toml", step[0])
		glue := home.Run("aw", "gen", "kitty").Stdout
		home.Write(glueFile, glue)
		termtest.Poll(t, func() error {
			if updated, stale := terminals.Reload(home.Dir, "kitty", glue); len(updated) != 1 {
				return fmt.Errorf("with %s kitty still has %+v", step[0], stale)
			}
			if bar := strings.TrimSpace(kitty.Bar(1).Text); bar != step[1] {
				return fmt.Errorf("with %s the bar is %q", step[0], bar)
			}
			return nil
		})
	}
	kitty.Look(1)
	kitty.Type(1, "stty -icanon; echo rea''dy; cat -v\n")
	kitty.WaitForText(1, "ready")
	kitty.Press("ctrl+alt+y")
	kitty.WaitForText(1, "^[^Y")
	kitty.Press("ctrl+alt+j")
	kitty.WaitForFocus(waiting)
	kitty.Set(kitty.NewTab("later"), "aw_state", "error")
	kitty.WaitForBar("✗ later")
	if count := strings.Count(home.Read(journal), `"notified","state":"waiting"`); count != 1 {
		t.Errorf("the journal has\n%s", home.Read(journal))
	}
}

func TestAFirstInstallReachesOpenPanesWithTheNextTab(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	kitty := home.StartKitty()
	kitty.Set(1, "aw_state", "waiting")
	home.InstallKittyGlue()
	kitty.Remote("action", "load_config_file")
	kitty.NewTab("new")
	kitty.WaitForBar("◆ sh | new")
	kitty.Set(1, "aw_state", "limited")
	kitty.WaitForBar("↻ sh | new")
}

func TestTheFirstReleasesWatcherWorksWithTodaysCommands(t *testing.T) {
	home := newHome(t, "", "")
	copyIn(t, home, "../../../../testdata/release/fe03dcd/dotfiles-installed/"+glueFile, glueFile)
	kitty := home.StartKitty()
	pane := kitty.NewTab("tab", termtest.AW(), "wrap", "--name", "api", "sh")
	kitty.Type(pane, "aw state working; aw state error\n")
	kitty.WaitForBar("✗ tab")
	if result := home.Run("aw", "focus", "api"); result.Code != 0 {
		t.Fatalf("aw focus: %+v", result)
	}
	kitty.WaitForFocus(pane)
	waitForFile(t, home, journal, `"seen"`)
}
