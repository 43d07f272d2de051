package plain

import (
	"slices"
	"strings"
	"testing"
)

func envOf(settings string) func(string) string {
	env := map[string]string{"TERM": "xterm-256color"}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	return func(name string) string { return env[name] }
}

func TestRecognize(t *testing.T) {
	const silence = "(silence)"
	for _, c := range []struct {
		env, reply, want string
		asks             bool
	}{
		{"", "", other, false},
		{"TERM_PROGRAM=iTerm.app LC_TERMINAL=iTerm2", "", "iterm2", false},
		{"TERM=xterm-ghostty TERM_PROGRAM=ghostty", "", "ghostty", false},
		{"TERM_PROGRAM=Apple_Terminal", "", "apple_terminal", false},
		{"WT_SESSION=1", "", "windows_terminal", false},
		{"TERM=foot-direct", "", "foot", false},
		{"TERM=xterm-kitty SSH_TTY=x VTE_VERSION=8001", "", "kitty", false},
		{"TERM_PROGRAM=WezTerm WEZTERM_PANE=1", "", "wezterm", false},
		{"TERM=tmux-256color SSH_TTY=x", "", tmux, false},
		{"LC_TERMINAL=Other", "", other, false},

		// These have crossed ssh.
		{"SSH_TTY=x", "WezTerm 20240203", "wezterm", true},
		{"SSH_TTY=x", "kitty(0.41.1)", "kitty", true},
		{"SSH_TTY=x TERM=screen-256color", "tmux 3.3a", tmux, true},
		{"SSH_CONNECTION=x", "Warp(v0.2026)", "warp", true},
		{"SSH_TTY=x", "xterm.js(6.1.0)", other, true},
		{"SSH_TTY=x TERM_PROGRAM=vscode", "xterm.js(6.1.0)", vsCode, true},
		{"SSH_TTY=x TERM=alacritty", silence, "alacritty", true},
		{"SSH_TTY=x LC_TERMINAL=iTerm2", silence, other, true}, // This is mosh.
		{"SSH_TTY=x TERM=xterm-ghostty", "Zellij(4301)", zellij, true},

		// These were started from another terminal, or run in one.
		{"TERM=alacritty TERM_PROGRAM=WezTerm KITTY_WINDOW_ID=1", "", "alacritty", false},
		{"TERM_PROGRAM=vscode KITTY_WINDOW_ID=1", silence, vsCode, true},
		{"TERM_PROGRAM=Hyper KITTY_WINDOW_ID=1", silence, other, true},
		{"TERM_PROGRAM=WezTerm VTE_VERSION=7000", silence, "vte", true},
		{"TERM_PROGRAM=WezTerm VTE_VERSION=7000", "WezTerm 2024", "wezterm", true},
		{"TERM=xterm-kitty ZELLIJ=0", "", zellij, true},
		{"TERM=xterm-kitty ZELLIJ=0", "kitty(0.41.1)", "kitty", true},
		{"KITTY_WINDOW_ID=1 NVIM=/x", "libvterm(0.3)", "neovim", true},
		{"TERM=screen STY=1 TERM_PROGRAM=WezTerm", silence, "screen", true},
		{"TMUX=/x,1,0 TERM_PROGRAM=tmux VTE_VERSION=8001", "VTE(8001)", "vte", true},
		{"TERM=tmux-256color TERM_PROGRAM=iTerm.app", "iTerm2 3.7", "iterm2", true},
	} {
		known := clues{getenv: envOf(c.env), reply: strings.TrimPrefix(c.reply, silence), isSilent: c.reply == silence}
		if e, _ := known.recognize(); e.name != c.want || known.isInDoubt() != c.asks {
			t.Errorf("%s, replying %q: got %s, and asks is %v", c.env, c.reply, e.name, known.isInDoubt())
		}
	}
}

func TestVersionsAndOverrides(t *testing.T) {
	on, off := true, false
	for _, c := range []struct {
		env, reply string
		options    Options
		features   []feature
		notices    string
	}{
		{env: "VTE_VERSION=7006", features: []feature{title}, notices: byDesktop},
		{reply: "VTE(8001)", features: []feature{title, progress}, notices: byDesktop},
		{env: "KONSOLE_VERSION=221203", features: []feature{title, tabName}, notices: byDesktop},
		{reply: "Konsole 25.04.2", features: []feature{title, tabName}, notices: byOSC777},
		{options: Options{Terminal: "Windows_Terminal"}, features: []feature{title, progress}, notices: byDesktop},
		{env: "ZELLIJ=0", options: Options{Terminal: "windows_terminal"}, features: []feature{title, tabName}, notices: byDesktop},
		{reply: "WezTerm 2024", options: Options{Terminal: "windows_terminal"}},
		{options: Options{Overrides: Overrides{"Other": {Title: &off, Bell: &on, Notices: "OSC9"}, "foot": {Progress: &on}}}, features: []feature{bell}, notices: byOSC9},
	} {
		if got := c.options.terminal(clues{getenv: envOf(c.env), reply: c.reply}); !slices.Equal(got.features, c.features) || got.notices != c.notices {
			t.Errorf("%+v: got %v and %s", c, got.features, got.notices)
		}
	}
}
