package deck

import (
	"cmp"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/styled"
	"aw/emit"
)

// palette gives the deck's styles. They are mixed from the terminal's own colours, where it tells them.
type palette struct {
	glyphs listing.Glyphs
	theme  styled.Theme
}

func plain(text string) styled.Line { return styled.Text(text, styled.Style{}) }

func bold(text string) styled.Line { return styled.Text(text, styled.Style{Bold: true}) }

// fade takes a style a share of the way to the background.
func (p palette) fade(s styled.Style, share float64) styled.Style {
	if !p.theme.IsKnown() {
		s.Faint = true
		return s
	}
	s.Fg = cmp.Or(s.Fg, p.theme.Fg).Blend(cmp.Or(s.Bg, p.theme.Bg), share)
	return s
}

// quiet is the style of text that matters less.
func (p palette) quiet() styled.Style { return p.theme.Readable(p.fade(styled.Style{}, 0.38)) }

func (p palette) dim(text string) styled.Line { return styled.Text(text, p.quiet()) }

// rule is for lines, which need not be read.
func (p palette) rule(text string) styled.Line {
	return styled.Text(text, p.fade(styled.Style{}, 0.72))
}

// tint is the colour of a state, or of "fresh".
func (p palette) tint(look string) styled.Style {
	_, color := p.glyphs(look)
	if color == "" {
		return p.quiet()
	}
	return p.theme.Readable(styled.Style{Fg: styled.Hex(color)})
}

func (p palette) tinted(text string, state emit.State) styled.Line {
	return styled.Text(text, p.tint(string(state)))
}

func (p palette) glyph(look string) styled.Line {
	glyph, _ := p.glyphs(look)
	return styled.Text(glyph, p.tint(look))
}

// highlight marks the lines of the chosen row.
func (p palette) highlight(line styled.Line) styled.Line {
	return line.Restyle(func(s styled.Style) styled.Style {
		if !p.theme.IsKnown() {
			return styled.Style{Bold: s.Bold, Reverse: true}
		}
		s.Bg = p.theme.Bg.Blend(p.theme.Fg, 0.12)
		return s
	})
}

// keycap draws a key that acts on the agent. It is grey until the key would.
func (p palette) keycap(key string, state emit.State, armed bool) styled.Line {
	style := styled.Style{Fg: p.tint(string(state)).Fg, Bold: true, Reverse: true}
	if !armed {
		style = p.fade(styled.Style{Reverse: true}, 0.6)
	}
	return styled.Text(" "+key+" ", style)
}
