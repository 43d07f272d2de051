package setup

import (
	"os"
	"strings"

	"aw/cmd/internal/config"
	"aw/gen"
)

func wezTerm() Host {
	return terminal{
		Host: Host{
			Title: "WezTerm", Oldest: "20240203", PaneVariable: "WEZTERM_PANE", Focus: focusInWezTerm,
			Target: Target{
				Name:    "wezterm",
				Summary: "Add aw to a WezTerm config, or print its Lua module.",
				Help: `Appended to a config, it adds a short block that loads ~/.local/share/aw/wezterm.lua, and writes that file.
Run it again after changing aw's options. Where appending cannot work, it appends nothing: use aw install wezterm.
To a pipe or a new file of another name, it prints the Lua module itself.

Examples:

	aw gen wezterm >> ~/.wezterm.lua
	aw gen wezterm > ~/.config/wezterm/aw.lua   # then: return require('aw').apply(config)`,
				Gen:    genWezTerm,
				locate: locateWezTerm,
			},
		},
		glue:          gen.WezTerm,
		readBar:       readWezTermBar,
		process:       "wezterm-gui",
		watchesConfig: true,
		howToLoad:     "press ctrl+shift+r in it to reload its config, or restart it if it started with no config",
	}.host()
}

// genWezTerm edits the config that the output is redirected to. Any other output gets the module.
func genWezTerm(out *os.File, cfg config.Config) (report string, err error) {
	module, err := gen.WezTerm(cfg.Host)
	if err != nil {
		return "", err
	}
	// Without a home there is no config to recognise, and the module can still be printed.
	home, _ := os.UserHomeDir()
	if report, err = gen.WezTermAppendTo(out, module, home, os.Getenv); report != "" || err != nil {
		return report, err
	}
	_, err = out.WriteString(module)
	return "", err
}

func (m *Machine) wezTermConfig() string {
	return firstExisting(gen.WezTermConfigFiles(m.home, os.Getenv)...)
}

func locateWezTerm(m *Machine, _ Choices) layout {
	configs, frame := gen.WezTermConfigFiles(m.home, os.Getenv), wezTermFrame{m.home}
	module := step{path: gen.WezTermModuleFile(m.home), edit: ownFile{func() (string, error) { return gen.WezTerm(m.config.Host) }}}
	l := layout{
		found:      hasProgram("wezterm", append(configs, "/Applications/WezTerm.app")...) || os.Getenv("WEZTERM_PANE") != "",
		steps:      []step{module, {path: m.wezTermConfig(), edit: frame}},
		everywhere: append([]step{module}, inEach(configs, frame)...),
	}
	// If the user loads a copy of the module by hand, that copy is all there is to keep current.
	text, byHand := textOf(m.wezTermConfig()), m.inConfigHome("wezterm", "aw.lua")
	if framed, _ := frame.inspect(text); !framed && isOwn(textOf(byHand)) && hasLine(text, "--", `require\W+aw["']`) {
		l.steps = []step{{path: byHand, edit: module.edit}}
	}
	return l
}

func readWezTermBar(m *Machine) tabBar {
	switches, drawsStates := gen.WezTermBar(textOf(m.wezTermConfig()), m.home, os.Getenv)
	bar := tabBar{drawsStates: drawsStates}
	for _, name := range []string{"show_tabs_in_tab_bar", "enable_tab_bar"} {
		if shown, isSet := switches[name]; isSet && !shown {
			bar.hiddenBy = name + " = false"
		}
	}
	if switches["hide_tab_bar_if_only_one_tab"] {
		bar.loneTabHiddenBy = "hide_tab_bar_if_only_one_tab = true"
	}
	return bar
}

func focusInWezTerm(place map[string]string) (argv, env []string) {
	if socket := place["WEZTERM_UNIX_SOCKET"]; socket != "" {
		env = []string{"WEZTERM_UNIX_SOCKET=" + socket}
	}
	if id := place["WEZTERM_PANE"]; id != "" {
		argv = []string{"wezterm", "cli", "--no-auto-start", "activate-pane", "--pane-id", id}
	}
	return argv, env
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
