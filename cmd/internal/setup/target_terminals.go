package setup

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"aw/gen"
)

func (m *Machine) wezTerm() target {
	configs := gen.WezTermConfigFiles(m.home, os.Getenv)
	config := firstExisting(configs...)
	module := step{path: gen.WezTermModuleFile(m.home), edit: ownFile{func() (string, error) { return gen.WezTerm(m.config.Host) }}}
	frame := wezTermFrame{m.home}
	t := target{
		found:      has("wezterm", append(configs, "/Applications/WezTerm.app")...) || os.Getenv("WEZTERM_PANE") != "",
		steps:      []step{module, {path: config, edit: frame}},
		everywhere: append([]step{module}, inEach(configs, frame)...),
		next:       "WezTerm reloads its config by itself.",
	}
	if !exists(config) {
		t.next = "Restart WezTerm."
	}
	// The user loads a copy of the module by hand, so that is all there is to keep current.
	text, byHand := peek(config), m.inConfigHome("wezterm", "aw.lua")
	if framed, _ := frame.inspect(text); !framed && isOwn(peek(byHand)) && hasLine(text, "--", `require\W+aw["']`) {
		t.steps = []step{{path: byHand, edit: module.edit}}
	}
	return t
}

// wezTermFrame is the header and the footer round a WezTerm config.
type wezTermFrame struct{ home string }

func (wezTermFrame) id() string { return "wezterm" }

func (wezTermFrame) add(text string) (string, error) { return gen.WezTermInstall(text) }

func (wezTermFrame) remove(text string, _ *string) (string, error) {
	if !strings.Contains(text, " aw >>>") && !strings.Contains(text, " aw <<<") {
		return text, nil
	}
	return gen.WezTermUninstall(text)
}

func (f wezTermFrame) inspect(text string) (bool, error) {
	own, err := f.remove(text, nil)
	if err != nil || own == text {
		return err != nil, err
	}
	_, _, err = gen.WezTermAppend(text, f.home, os.Getenv)
	return true, err
}

func (m *Machine) kitty() target {
	dir := m.kittyDir()
	config := filepath.Join(dir, "kitty.conf")
	watcher := step{path: filepath.Join(dir, "aw.py"), edit: ownFile{func() (string, error) { return gen.Kitty(m.config.Host) }}}
	loader := step{path: filepath.Join(dir, "aw.conf"), edit: ownFile{func() (string, error) {
		return "# Written by aw install.\nwatcher aw.py\n", nil
	}}}
	// Unlike include and watcher, globinclude is silent on a machine that has only kitty.conf.
	include := step{path: config, edit: block{target: "kitty", line: func(string) string { return "globinclude aw.conf" }}}
	t := target{
		found:      has("kitty", config, "/Applications/kitty.app") || os.Getenv("KITTY_PID") != "",
		steps:      []step{watcher, loader, include},
		everywhere: []step{watcher, loader, include},
		next:       "Restart kitty.",
	}
	text := peek(config)
	if !hasLine(text, "#", `^\s*tab_bar_min_tabs\s`) {
		t.next += " It hides the bar of a lone tab unless you set: tab_bar_min_tabs 1"
	}
	if hasLine(text, "#", `^\s*watcher\s+(.*/)?aw\.py\s*$`) {
		// The user's own line would fail without the watcher.
		t.steps, t.everywhere = []step{watcher}, []step{loader, include}
	}
	return t
}

func (m *Machine) kittyDir() string {
	configs := []string{m.inConfigHome("kitty", "kitty.conf"), m.inHome(".config", "kitty", "kitty.conf")}
	if runtime.GOOS == "darwin" {
		configs = append(configs, m.inHome("Library", "Preferences", "kitty", "kitty.conf"))
	}
	return m.dir("KITTY_CONFIG_DIRECTORY", filepath.Dir(firstExisting(configs...)))
}

func (m *Machine) tmux() target {
	configs := slices.Compact([]string{m.inHome(".tmux.conf"), m.inConfigHome("tmux", "tmux.conf"), m.inHome(".config", "tmux", "tmux.conf")})
	source := block{target: "tmux", byHand: `\baw gen tmux\b`, fearsCR: true, line: func(string) string {
		return `run-shell 'if command -v aw >/dev/null; then aw gen tmux 2>/dev/null | tmux source-file -; fi; true'`
	}}
	// tmux reads all of them. The block belongs after the user's theme, so it goes in the last unless it is in one already.
	config := configs[0]
	for _, path := range configs {
		if present, _ := source.inspect(peek(config)); !present && exists(path) {
			config = path
		}
	}
	return target{
		found:      has("tmux", configs...),
		steps:      []step{{path: config, edit: source}},
		everywhere: inEach(configs, source),
		next:       "In a running tmux: tmux source-file " + m.short(config),
	}
}
