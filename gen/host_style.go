package gen

import (
	"maps"
	"strings"

	"aw/emit"
)

const (
	// Each frame is a quarter turn, so that the spinner looks lively with few frames a second.
	brailleSpinner = "⠋ ⠙ ⠴ ⠦"
	// noColor draws a glyph in the colour of the tab's title.
	noColor = "none"
)

// look is how one state, or "fresh", is drawn.
type look struct {
	// Frames has one glyph, or the spinner's several.
	Frames []string `json:"frames"`
	// Color is "#rrggbb", or empty for the title's own colour.
	Color string `json:"color"`
	// Exact says that the user chose the colour, so that it is not adapted to the background.
	Exact bool `json:"exact"`
}

// styles gives each style's glyphs where they differ from the table of states.
func styles() map[string]perGlyph {
	return map[string]perGlyph{
		"symbols": {Working: brailleSpinner, Fresh: "◌"},
		"dots":    {Limited: "◔", Waiting: "◉", Error: "⊗", Working: "◐ ◓ ◑ ◒", Running: "•", Fresh: "◌"},
		"nerd": {
			Limited: "\uf252", Waiting: "\uf059", Error: "\uf057", Working: "\uee06 \uee07 \uee08 \uee09 \uee0a \uee0b",
			Done: "\uf058", Running: "\uf04b", Idle: "\uf10c", Fresh: "\uf1db", Unknown: "\uf141",
		},
		"ascii": {Limited: "~", Waiting: "?", Error: "!", Working: `| / - \`, Done: "*", Running: ">", Idle: "o", Fresh: "_", Unknown: "."},
	}
}

func defaultColors() perGlyph {
	return perGlyph{Limited: "#b877f0", Waiting: "#f5a30a", Error: "#f4544c", Working: "#3b9cf5", Done: "#2fbf5b"}
}

// looks joins the table of states, the style and the user's own choices.
func (o HostOptions) looks() map[string]look {
	style, colors := styles()[fold(o.Tabs.Style)].byName(), defaultColors().byName()
	ownGlyphs, ownColors := o.Glyphs.byName(), o.Colors.byName()
	looks := map[string]look{}
	for name := range style {
		l := look{Frames: []string{emit.State(name).Spec().Glyph}, Color: colors[name]}
		for _, glyph := range []string{style[name], ownGlyphs[name]} {
			if frames := strings.Fields(glyph); len(frames) > 0 {
				l.Frames = frames
			}
		}
		if own := fold(ownColors[name]); own != "" {
			l.Color, l.Exact = longColor(own), true
		}
		looks[name] = l
	}
	return looks
}

// pointer is an arrow that WezTerm's own font has. It draws a box for any other until it has found a font for it.
func (o HostOptions) pointer() string {
	if fold(o.Tabs.Style) == "ascii" {
		return "->"
	}
	return "→"
}

// longColor turns "#f80" into "#ff8800", and noColor into nothing.
func longColor(color string) string {
	switch {
	case color == noColor:
		return ""
	case len(color) == len("#rgb"):
		return string([]byte{'#', color[1], color[1], color[2], color[2], color[3], color[3]})
	}
	return color
}

// labels gives the chips' labels by agent or name. Any other chip takes the first two letters of its name.
func (o HostOptions) labels() map[string]string {
	labels := map[string]string{"codex": "cx", "opencode": "oc", "gemini": "gm", "copilot": "cp", "cline": "cn"}
	maps.Copy(labels, o.Labels)
	return labels
}

// fold makes a word of the config file comparable.
func fold(word string) string {
	return strings.ToLower(strings.TrimSpace(word))
}
