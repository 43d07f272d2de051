package setup

import (
	"regexp"
	"slices"
	"strings"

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
a jump key (ctrl+alt+y, or the prefix and y) and aw top in a popup (ctrl+alt+a, or the prefix and a).
It adds to your formats, keeps your keys, and is safe to source twice.

Example:

	aw gen tmux | tmux source-file -`,
			Gen:     printing(func(cfg config.Config) (string, error) { return gen.Tmux(cfg.Host) }),
			without: "its status line shows nothing",
			locate:  locateTmux,
			reload:  reloadTmux,
			examine: examineTmux,
		},
	}
}

// tmuxConfigs lists the user's files that tmux reads, in its order.
func (m *Machine) tmuxConfigs() []string {
	return slices.Compact([]string{m.inHome(".tmux.conf"), m.inConfigHome("tmux", "tmux.conf"), m.inHome(".config", "tmux", "tmux.conf")})
}

func locateTmux(m *Machine, _ Choices) layout {
	const load = `if command -v aw >/dev/null; then aw gen tmux 2>/dev/null | tmux source-file -; fi; true`
	source := block{
		target: "tmux", byHand: `\baw gen tmux\b`, rejectsCR: true, place: placeInTmuxConf,
		body:    func(string) string { return "run-shell '" + widerPath + "; " + load + "'" },
		earlier: "run-shell '" + load + "'",
	}
	// The block belongs after the user's theme, so it goes in the last file unless it is in one already.
	configs := m.tmuxConfigs()
	chosen := configs[0]
	for _, path := range configs {
		if present, _ := source.inspect(peek(chosen)); !present && exists(path) {
			chosen = path
		}
	}
	return layout{found: has("tmux", configs...), steps: []step{{path: chosen, edit: source}}, everywhere: inEach(configs, source)}
}

// placeInTmuxConf is the end of the file, unless its comments are a shell script, as those of Oh my tmux! are.
// Such a script skips the tmux commands, so it also skips a block that directly follows the last of them.
func placeInTmuxConf(text string) int {
	hereDocument, dispatch, pipedToShell := `^#.*<<-?\s*['"\\]?\w`, `^#+\s*"?\$\{?[@*1]`, `\b(cut|sed|awk)\b.*\|\s*\S*sh\b`
	if !regexp.MustCompile(`(?m)` + hereDocument + `|` + dispatch + `|` + pipedToShell).MatchString(strings.TrimPrefix(text, bom)) {
		return len(text)
	}
	place, offset, continued := len(text), 0, false
	for line := range strings.Lines(text) {
		offset += len(line)
		code := strings.TrimSpace(strings.TrimPrefix(line, bom))
		isCommand := continued || code != "" && code[0] != '#'
		if isCommand {
			place = offset
		}
		continued = isCommand && strings.HasSuffix(code, `\`)
	}
	return place
}
