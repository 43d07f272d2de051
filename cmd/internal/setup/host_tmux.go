package setup

import (
	"slices"

	"aw/cmd/internal/config"
	"aw/gen"
)

func tmux() Host {
	return Host{
		Title: "tmux", Oldest: "3.3",
		Target: Target{
			Name:    "tmux",
			Summary: "Print the config that draws tmux's status line.",
			Help: `The outer terminal's tabs need no tmux config. This is for tmux's own status line: glyphs, chips, seen,
and keys to jump (ctrl+alt+y), open aw top (ctrl+alt+a), dock it at the side (ctrl+alt+s) and mark a pane unread
(ctrl+alt+u). The prefix and y, a, S or u work too. It adds to your formats, keeps your keys, and is safe to source twice.

Example:

	aw gen tmux | tmux source-file -`,
			Gen:     printing(func(cfg config.Config) (string, error) { return gen.Tmux(cfg.Host) }),
			without: "its status line shows nothing",
			locate:  locateTmux,
			reload:  reloadTmux,
			unload:  unloadTmux,
			examine: examineTmux,
			isLoaded: func(m *Machine) bool {
				return slices.ContainsFunc(m.tmuxServers(), func(s tmuxServer) bool { return s.digest != "" })
			},
		},
	}
}

// tmuxConfigs lists the user's files that tmux reads, in its order.
func (m *Machine) tmuxConfigs() []string {
	return slices.Compact([]string{m.inHome(".tmux.conf"), m.inConfigHome("tmux", "tmux.conf"), m.inHome(".config", "tmux", "tmux.conf")})
}

func locateTmux(m *Machine, _ Choices) layout {
	source := newTmuxLoader()
	// The block belongs after the user's theme, so it goes in the last file unless it is in one already.
	configs := m.tmuxConfigs()
	chosen := configs[0]
	for _, path := range configs {
		if present, _ := source.inspect(textOf(chosen)); !present && exists(path) {
			chosen = path
		}
	}
	return layout{found: hasProgram("tmux", configs...), steps: []step{{path: chosen, edit: source}}, everywhere: inEach(configs, source)}
}
