//go:build wezterm

package wezterm

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/cmd/internal/terminals"
)

func (w *terminal) ask() (report terminals.Report) {
	w.t.Helper()
	p := w.first()
	w.poll(func() (_ any, answered bool) {
		report, answered = terminals.Ask(w.Dir, func(name, value string) error { p.set(name, value); return nil })
		return "no answer", answered
	})
	return report
}

func TestWezTermReportsItsGlueKeysAndBarWhileItRuns(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "keys.deck = 'ctrl+shift+tab'")
	w.Write(dotfile, plainConfig(t, `config.keys = { { key = 'y', mods = 'OPT|CTRL', action = wezterm.action.Nop } }`))
	w.setUp(appendLine)
	w.launch("start")
	report := w.ask()
	keys := map[string]terminals.Key{"jump": {Chord: "ctrl+alt+y"}, "deck": {Chord: "ctrl+shift+tab", Bound: true}, "unread": {Chord: "ctrl+alt+u", Bound: true}}
	if report.Digest == "" || report.Digest != terminals.Digest(w.Read(moduleFile)) || report.PID != w.gui.Process.Pid ||
		!maps.Equal(report.Keys, keys) || report.TabBar != terminals.BarShown || len(report.Problems) > 0 {
		t.Errorf("got %+v", report)
	}
	config := w.Read(dotfile)
	for setting, want := range map[string]string{"hide_tab_bar_if_only_one_tab = true": terminals.BarNeedsTabs, "enable_tab_bar = false": terminals.BarHidden} {
		w.reload(strings.Replace(config, "return config", "config."+setting+"\nreturn config", 1))
		w.poll(func() (any, bool) {
			report := w.ask()
			return report, report.TabBar == want && report.TabBarSetting == setting && len(report.Problems) == 0
		})
	}
	w.stop()
	if reports := terminals.Running(w.Dir); len(reports) > 0 {
		t.Errorf("after WezTerm has ended: %+v", reports)
	}
}

func TestAConfigThatNoLongerLoadsTheGlueHasNoReport(t *testing.T) {
	w := start(t)
	w.ask()
	w.Write(dotfile, plainConfig(t))
	if reports := terminals.Running(w.Dir); len(reports) > 0 {
		t.Errorf("got %+v", reports)
	}
}

func TestNewOptionsTakeEffectAtInstall(t *testing.T) {
	w := withConfig(t, dotfile, plainConfig(t), installLine)
	w.launch("start")
	needy := w.hiddenTab()
	needy.set("aw_state", "waiting")
	w.waitForFile("notices", "waiting")
	// Each install replaces the file that WezTerm watches, so the second shows that it watches the new one.
	for _, key := range []string{"ctrl+alt+j", "ctrl+alt+k"} {
		w.Write(".config/aw/config.toml", "keys.jump = '"+key+"'\ntabs.style = 'ascii'\n"+noticesToFile)
		w.must("sh", "-c", installLine)
		w.poll(func() (any, bool) {
			report := w.ask()
			return report, report.Digest == terminals.Digest(w.Read(moduleFile))
		})
		w.first().activate()
		w.Press(key)
		needy.wantKeys()
	}
	w.setUp(installLine)
	needy.wantTitle(`^2: \? cat$`)
	if notices := w.Read("notices"); strings.Count(notices, "waiting") != 1 {
		t.Errorf("notices: %q", notices)
	}
}

func TestTheFirstReleasesModuleWorksAndHandsOverWhatWasSeen(t *testing.T) {
	w := withConfig(t, dotfile, plainConfig(t), installLine)
	released := filepath.Join(termtest.Root(), "testdata/release/fe03dcd/dotfiles-installed", moduleFile)
	w.setUp("cp '" + released + "' " + moduleFile)
	w.launch("start")
	seen, agent := w.first(), w.hiddenTab("--", "aw", "wrap", "--name", "api", "sh", "-c", "aw state working; exec cat")
	seen.set("aw_state", "done")
	w.waitForFile(".local/state/aw/glue.jsonl", `"seen"`)
	agent.wantTitle(spinner)
	w.poll(func() (any, bool) {
		result := w.Run("aw", "focus", "api")
		return result, result.Code == 0
	})
	agent.wantKeys()

	w.setUp(installLine)
	w.reload(w.Read(dotfile) + "\n")
	w.ask()
	seen.keepsTitle("^1: ○ ")
	wantTurning(agent)
}
