package gen

// Glyph is how a state, or "fresh", is drawn where nothing moves. Its colour is "#rrggbb", or empty for the text's own.
func (o HostOptions) Glyph(state string) (glyph, color string) {
	l, known := o.looks()[state]
	if !known {
		return "", ""
	}
	return l.Frames[0], l.Color
}
