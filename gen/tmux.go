package gen

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"text/template"

	"aw/emit"
	"aw/templates"
)

// tmuxOptions is what the glue hands back to aw, which draws tmux's windows and binds its keys.
// emit/internal/tmux/glue.go reads it.
type tmuxOptions struct {
	InFormats    bool              `json:"in_formats"`
	MaxChips     int               `json:"max_chips"`
	CommandWidth int               `json:"command_width"`
	Labels       map[string]string `json:"labels"`
	Keys         []tmuxBinding     `json:"keys"`
	SeenScope    string            `json:"seen_scope"`
	DockWidth    int               `json:"dock_width"`
}

// Tmux returns the tmux.conf lines that draw glyphs in tmux's own status line and bind its keys.
// The last line sets @aw_digest, by which a server that has loaded these very lines can be told.
func Tmux(opts HostOptions) (string, error) {
	if err := opts.Check(); err != nil {
		return "", err
	}
	chords, err := opts.Keys.chords()
	if err != nil {
		return "", err
	}
	labels := opts.labels()
	for name, label := range labels {
		labels[name] = emit.Line(label, maxTmuxText)
	}
	dockWidth := 0
	if _, bound := chords["dock"]; bound {
		dockWidth = opts.Deck.DockWidth
	}
	var untilSeen []emit.State
	for _, spec := range emit.States() {
		if spec.UntilSeen {
			untilSeen = append(untilSeen, spec.State)
		}
	}
	glue, err := render(templates.FS, "tmux/tmux.conf.tmpl", map[string]any{
		"Options": tmuxOptions{opts.Tabs.Enabled, opts.Tabs.MaxChips, opts.Tabs.CommandWidth, labels, tmuxBindings(chords), opts.Seen.Scope, dockWidth},
		"Looks":   opts.looks(), "SeenDelayMS": opts.Seen.DelayMS, "UntilSeen": untilSeen,
	}, template.FuncMap{"word": emit.Quote, "drawn": tmuxDrawn})
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(glue))
	return fmt.Sprintf("%sset -g @aw_digest %x\n", glue, digest[:8]), nil
}

// maxTmuxText is the longest glyph or label, in characters.
const maxTmuxText = 64

// tmuxDrawn quotes text for a status line, where a single # would begin a style.
func tmuxDrawn(text string) string {
	return emit.Quote(strings.ReplaceAll(emit.Line(text, maxTmuxText), "#", "##"))
}
