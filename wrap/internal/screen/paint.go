package screen

import (
	"slices"
	"unicode/utf8"
)

// paint holds the styles of a screen's cells. vt10x cannot: it knows neither dim nor strike, and it mixes up the kinds of colour.
type paint []paintedRow

// paintedRow holds the styles of a row's first cells. The others have the default.
type paintedRow []Style

func (r paintedRow) at(x int) Style {
	if x >= 0 && x < len(r) {
		return r[x]
	}
	return Style{}
}

// fill gives a style to the cells from one column up to another.
func (r *paintedRow) fill(from, to int, style Style) {
	if to >= len(*r) {
		if style == (Style{}) {
			*r = (*r)[:min(from, len(*r))]
			return
		}
		r.extend(to)
	}
	cells := (*r)[from:to]
	for x := range cells {
		cells[x] = style
	}
}

func (r *paintedRow) extend(length int) {
	for len(*r) < length {
		*r = append(*r, Style{})
	}
}

// shift moves the cells from a column on by n to the right, or to the left if n is negative.
func (r *paintedRow) shift(from, n, cols int, blank Style) {
	r.extend(cols)
	cells := (*r)[from:]
	if by := min(max(n, -n), len(cells)); n > 0 {
		copy(cells[by:], cells)
		r.fill(from, from+by, blank)
	} else {
		copy(cells, cells[by:])
		r.fill(cols-by, cols, blank)
	}
}

// scroll moves all rows up by n, or down if n is negative.
func (p paint) scroll(n, cols int, blank Style) {
	for range min(max(n, -n), len(p)) {
		leaving, coming, to, from := 0, len(p)-1, p, p[1:]
		if n < 0 {
			leaving, coming, to, from = coming, leaving, from, to
		}
		spare := p[leaving]
		copy(to, from)
		p[coming] = spare
		p[coming].fill(0, cols, blank)
	}
}

// resized drops some rows at the top, and crops or pads the rest.
func (p paint) resized(dropped, cols, rows int) paint {
	p = append(slices.Clone(p[min(dropped, len(p)):]), make(paint, rows)...)[:rows]
	for y := range p {
		p[y] = p[y][:min(len(p[y]), cols)]
	}
	return p
}

// shiftPaint does to the styles what shift has vt10x do to the text.
func (g *grid) shiftPaint(n int, final byte) {
	blank, top := g.pen.erased(), g.y
	if final == 'T' {
		top = g.top
	}
	switch {
	case final == '@':
		g.paint[g.y].shift(g.x, n, g.cols, blank)
	case final == 'P':
		g.paint[g.y].shift(g.x, -n, g.cols, blank)
	case top < g.top || top > g.bottom:
	case final == 'M':
		g.paint[top:g.bottom+1].scroll(n, g.cols, blank)
	default:
		g.paint[top:g.bottom+1].scroll(-n, g.cols, blank)
	}
}

// StyleAt returns the style of a cell, counted from 0. Outside the screen it is the default.
func (s *Screen) StyleAt(column, row int) Style {
	s.parsePostponed()
	if row < 0 || row >= s.grid.rows {
		return Style{}
	}
	s.grid.line(row)
	return s.grid.paint[row].at(column)
}

// Styled returns the lines of a Snapshot with SGR sequences added. Each begins and ends in the default style.
// It keeps the blanks at a line's end that have a background.
func (s *Screen) Styled() []string {
	lines := s.Snapshot().Lines
	var out []byte
	for y, line := range lines {
		if row := s.grid.paint[y]; len(row) > 0 {
			out = row.appendStyled(out[:0], line)
			lines[y] = string(out)
		}
	}
	return lines
}

func (r paintedRow) appendStyled(out []byte, line string) []byte {
	x, pen := 0, Style{}
	add := func(char rune) {
		width := cellWidth(char)
		if width > 0 && r.at(x) != pen {
			pen = r.at(x)
			out = pen.appendTo(out)
		}
		out, x = utf8.AppendRune(out, char), x+width
	}
	for _, char := range line {
		add(char)
	}
	end := len(r)
	for end > x && !r[end-1].HasBackground() {
		end--
	}
	for x < end {
		add(' ')
	}
	if pen != (Style{}) {
		out = Style{}.appendTo(out)
	}
	return out
}
