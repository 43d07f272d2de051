//go:build wezterm

package wezterm

import (
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const installLine = "aw install --yes wezterm"

func wantOwnSettings(w *terminal) {
	w.t.Helper()
	w.poll(func() (any, bool) { return w.first().Size, w.first().Size.Cols == 113 })
	w.Press("alt+k")
	w.first().wantText("own-key")
}

// wantWorking checks the user's settings and keys, then our glyph and keys.
func wantWorking(w *terminal, title string) {
	w.t.Helper()
	wantOwnSettings(w)
	needy := w.hiddenTab()
	needy.set("aw_state", "waiting")
	needy.wantTitle(title)
	w.Press("ctrl+alt+y")
	needy.wantKeys()
}

func withConfig(t *testing.T, file, config, line string) *terminal {
	w := newTerminal(t)
	w.WriteWezTermModules()
	w.Write(file, config)
	w.setUp(line)
	return w
}

func TestAppendToUsualConfigs(t *testing.T) {
	configs := termtest.WezTermConfigs(t, "append")
	configs["windows"] = "\uFEFF" + strings.ReplaceAll(configs["builder"], "\n", "\r\n")
	for name, config := range configs {
		t.Run(name, func(t *testing.T) {
			w := withConfig(t, dotfile, config, appendLine+" && "+appendLine)
			w.launch("start")
			wantWorking(w, `^2: ◆ \w*sh$`)
		})
	}
}

func TestInstallWhereAppendingCannotWork(t *testing.T) {
	for name, config := range termtest.WezTermConfigs(t, "install") {
		t.Run(name, func(t *testing.T) {
			w := withConfig(t, dotfile, config, "! "+appendLine+" && "+installLine)
			w.launch("start")
			if strings.HasSuffix(name, "title") {
				wantWorking(w, `^ ◆ own1 $`)
				w.first().wantTitle(`^ own0 $`)
			} else {
				wantWorking(w, `^2: ◆ `)
			}
		})
	}
}

func TestAppendWithAnXDGConfig(t *testing.T) {
	config := termtest.WezTermConfigs(t, "install")["own-title"]
	for name, line := range map[string]string{"plain": appendLine, "already installed": installLine + " && " + appendLine} {
		t.Run(name, func(t *testing.T) {
			const file = ".config/wezterm/wezterm.lua"
			w := withConfig(t, file, config, line)
			w.launch("start")
			wantWorking(w, `^ ◆ own1 $`)
			w.Write(file, strings.Replace(w.Read(file), "' own'", "' new'", 1))
			w.first().wantTitle(`^ new0 $`)
		})
	}
}

func TestAppendWithNoConfig(t *testing.T) {
	w := newTerminal(t)
	w.setUp(appendLine)
	w.launch("start")
	w.first().cli("send-text", "--no-paste", termtest.AW()+" var aw_state waiting\n")
	w.first().wantTitle(`^1: ◆ `)
}

func TestConfigIsSilentWithoutAW(t *testing.T) {
	for _, line := range []string{appendLine, installLine} {
		t.Run(line, func(t *testing.T) {
			w := withConfig(t, dotfile, termtest.WezTermConfigs(t, "append")["builder"], line)
			os.Remove(w.Path(moduleFile))
			w.launch("start")
			wantOwnSettings(w)
		})
	}
}

func TestHandlerThatAppendingMissedIsReported(t *testing.T) {
	w := newTerminal(t)
	w.Write(dotfile, plainConfig(t, `wezterm.on('format-tab-' .. 'title', function() return 'own' end)`))
	w.setUp(appendLine)
	w.expectedInLog = "aw install wezterm"
	w.launch("start")
	w.first().set("aw_state", "idle")
	w.waitForFile("log", w.expectedInLog)
	if report := w.ask(); len(report.Problems) != 1 || !strings.Contains(report.Problems[0], w.expectedInLog) {
		t.Errorf("got %+v", report)
	}
}

func TestOwnBindingWins(t *testing.T) {
	w := start(t, `config.keys = { { key = 'y', mods = 'OPT|CTRL', action = wezterm.action.SendString 'mine' } }`)
	w.Press("ctrl+alt+y")
	w.first().wantText("mine")
}

func TestReloadKeepsWhatWasSeenAndNotified(t *testing.T) {
	w := start(t)
	seen, waiting, working := w.first(), w.hiddenTab(), w.hiddenTab()
	seen.set("aw_state", "done")
	waiting.set("aw_state", "waiting")
	working.set("aw_state", "working")
	seen.wantTitle("○")
	w.waitForFile("notices", "waiting")
	working.activate()

	w.reload(strings.Replace(w.Read(dotfile), "return config", "config.tab_and_split_indices_are_zero_based = true\nreturn config", 1))
	seen.keepsTitle("^0: ○")
	waiting.wantTitle("^1: ◆")
	wantTurning(working)
	if notices := w.Read("notices"); strings.Count(notices, "waiting") != 1 {
		t.Errorf("notices: %q", notices)
	}
	working.set("aw_state", "idle")
	wantAtRest(w)
}

func TestModuleFromAPipeWorksByHand(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/wezterm/aw.lua", fixture(t, "probe.lua")+w.must("aw", "gen", "wezterm"))
	w.Write(dotfile, plainConfig(t, `config.keys = { { key = 'j', mods = 'ALT', action = wezterm.action.EmitEvent 'aw-jump' } }`,
		`require('aw').apply(config)`))
	w.launch("start")
	needy := w.hiddenTab()
	needy.set("aw_state", "waiting")
	needy.wantTitle("^2: ◆ cat$")
	w.Press("alt+j")
	needy.wantKeys()
}

// Overrides make WezTerm run the config again, in a Lua state that it throws away.
func TestWorksBesideAStatusAndOverrides(t *testing.T) {
	w := start(t, fixture(t, "status.lua"))
	p := w.first()
	p.set("aw_state", "working")
	p.wantTitle("^0: " + spinner)
	wantTurning(p)
	p.set("aw_state", "done")
	p.wantTitle("^0: ○ cat$")
	wantAtRest(w)
}
