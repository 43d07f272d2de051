package gen

import (
	"maps"
	"slices"
	"strings"
	"text/template"

	"aw/emit"
	"aw/templates"
)

// Tmux returns the tmux.conf lines that draw glyphs in tmux's own status line and bind its keys.
func Tmux(opts HostOptions) (string, error) {
	if err := opts.Check(); err != nil {
		return "", err
	}
	chords, err := opts.Keys.chords()
	if err != nil {
		return "", err
	}
	labels := opts.labels()
	return render(templates.FS, "tmux/tmux.conf.tmpl", map[string]any{
		"Tabs": opts.Tabs, "Seen": opts.Seen, "Looks": opts.looks(), "Ranked": tmuxRanked(),
		"Labels": labels, "Labelled": slices.Sorted(maps.Keys(labels)), "Keys": tmuxBindings(chords),
	}, template.FuncMap{"word": tmuxWord, "drawn": tmuxDrawn})
}

// tmuxRanked lists the values of the pane option @aw_state, by falling rank.
func tmuxRanked() []string {
	var words []string
	for _, spec := range emit.States() {
		words = append(words, string(spec.State))
		if spec.State == emit.Idle {
			words = append(words, "fresh")
		}
	}
	return words
}

// tmuxWord quotes one word of a tmux command, or of a shell's: the two agree on single quotes.
func tmuxWord(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// tmuxDrawn quotes text for a status line, where a single # would begin a style.
func tmuxDrawn(text string) string {
	return tmuxWord(strings.ReplaceAll(emit.Line(text, 64), "#", "##"))
}
