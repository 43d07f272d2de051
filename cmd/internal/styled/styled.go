// Package styled turns untrusted lines with colours into cells, fits them to a width, and draws them readably.
// Nothing but visible text and SGR sequences of its own making ever comes out.
package styled

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Style is how a cell is drawn. The zero Style is the terminal's own.
type Style struct {
	Fg, Bg                                          Color
	Bold, Faint, Italic, Underline, Reverse, Strike bool
}

// Cell is one character as the user sees it, which may be two columns wide.
type Cell struct {
	Text  string
	Width int
	Style Style
}

// Line is a row of cells.
type Line []Cell

// Text makes a line of one style. A character that would not show is spelled out, as in <U+202E>.
func Text(text string, style Style) (line Line) {
	for letters := displaywidth.StringGraphemes(strings.ToValidUTF8(text, "\ufffd")); letters.Next(); {
		var shown, hidden []rune
		for _, r := range letters.Value() {
			switch {
			case r == '\t' || unicode.Is(unicode.Zs, r):
				shown = append(shown, ' ')
			case isInvisible(r) && !shapesSymbol(shown, r), len(shown) == 0 && displaywidth.Rune(r) == 0, len(shown) > maxRunesInCell:
				hidden = append(hidden, r)
			default:
				shown = append(shown, r)
			}
		}
		if n := len(shown); n > 0 && shown[n-1] == joiner { // It would join whatever is drawn next.
			shown, hidden = shown[:n-1], append(hidden, joiner)
		}
		if len(shown) > 0 {
			line = append(line, Cell{string(shown), max(displaywidth.String(string(shown)), 1), style})
		}
		for _, r := range hidden {
			line = append(line, Text(fmt.Sprintf("<U+%04X>", r), Style{Reverse: true})...)
		}
	}
	return line
}

const (
	joiner = '\u200d'
	// maxRunesInCell is enough for any emoji. A taller pile of accents would cover the lines around it.
	maxRunesInCell = 10
)

func isInvisible(r rune) bool {
	return (r < ' ' || r > '~') &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// shapesSymbol says that r only chooses how the emoji before it looks.
func shapesSymbol(before []rune, r rune) bool {
	return len(before) > 0 && before[0] > unicode.MaxASCII && before[len(before)-1] != r && (r == joiner || r == '\ufe0e' || r == '\ufe0f')
}

// Parse reads lines that have SGR sequences. A style lasts into the next line only with carry. Other control
// sequences are dropped, and so are the styles that blink or conceal.
func Parse(texts []string, carry bool) (lines []Line) {
	var style Style
	for _, text := range texts {
		var line Line
		if !carry {
			style = Style{}
		}
		for text = strings.TrimRight(text, "\r\n"); text != ""; {
			before, rest, found := strings.Cut(text, "\x1b")
			if line = append(line, Text(before, style)...); !found {
				break
			}
			length := sequenceLength(rest)
			if text = rest[length:]; length == 0 {
				line = append(line, Text("\x1b", style)...)
			} else if rest[0] == '[' && rest[length-1] == 'm' {
				style.apply(rest[1 : length-1])
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// sequenceLength measures the CSI or the OSC that follows an ESC. It is 0 for anything else, which then shows as text.
func sequenceLength(rest string) int {
	if params, isCSI := strings.CutPrefix(rest, "["); isCSI {
		if end := strings.IndexFunc(params, func(r rune) bool { return r < ' ' || r > '?' }); end >= 0 && params[end] >= '@' && params[end] <= '~' {
			return end + 2
		}
	}
	if end := strings.IndexAny(rest, "\a\x1b"); strings.HasPrefix(rest, "]") && end > 0 {
		if rest[end] == '\a' {
			return end + 1
		} else if strings.HasPrefix(rest[end:], "\x1b\\") {
			return end + 2
		}
	}
	return 0
}

func (s *Style) apply(params string) {
	if strings.Trim(params, "0123456789;:") != "" {
		return
	}
	for fields := strings.Split(params, ";"); len(fields) > 0; {
		parts := strings.Split(fields[0], ":")
		fields = fields[1:]
		switch code, _ := strconv.Atoi(parts[0]); {
		case code == 0:
			*s = Style{}
		case code == 38, code == 48, code == 58:
			color, used := readColor(fields)
			if len(parts) > 1 {
				if len(parts) > 5 { // The colon form may name a colour space.
					parts = slices.Delete(parts, 2, 3)
				}
				color, _ = readColor(parts[1:])
				used = 0
			}
			if fields = fields[used:]; code == 38 {
				s.Fg = color
			} else if code == 48 {
				s.Bg = color
			}
		case code == 4 && len(parts) > 1:
			s.Underline = parts[1] != "0"
		default:
			s.set(code)
		}
	}
}

func (s *Style) set(code int) {
	switch {
	case code == 1:
		s.Bold = true
	case code == 2:
		s.Faint = true
	case code == 22:
		s.Bold, s.Faint = false, false
	case code == 3, code == 23:
		s.Italic = code == 3
	case code == 4, code == 24:
		s.Underline = code == 4
	case code == 7, code == 27:
		s.Reverse = code == 7
	case code == 9, code == 29:
		s.Strike = code == 9
	case code == 39:
		s.Fg = 0
	case code == 49:
		s.Bg = 0
	case code >= 30 && code <= 37:
		s.Fg = Indexed(code - 30)
	case code >= 40 && code <= 47:
		s.Bg = Indexed(code - 40)
	case code >= 90 && code <= 97:
		s.Fg = Indexed(code - 90 + 8)
	case code >= 100 && code <= 107:
		s.Bg = Indexed(code - 100 + 8)
	}
}

// readColor reads "5;N" or "2;R;G;B", and says how many fields that took.
func readColor(fields []string) (Color, int) {
	number := func(i int) int {
		n, _ := strconv.Atoi(fields[i])
		return min(n, 255)
	}
	switch {
	case len(fields) >= 2 && fields[0] == "5":
		return Indexed(number(1)), 2
	case len(fields) >= 4 && fields[0] == "2":
		return RGB(number(1), number(2), number(3)), 4
	}
	return 0, len(fields)
}

// sgr selects the style, whatever came before.
func (s Style) sgr() string {
	codes := "\x1b[0"
	for code, on := range [...]bool{1: s.Bold, 2: s.Faint, 3: s.Italic, 4: s.Underline, 7: s.Reverse, 9: s.Strike} {
		if on {
			codes += ";" + strconv.Itoa(code)
		}
	}
	return codes + s.Fg.sgr(30) + s.Bg.sgr(40) + "m"
}

// String is the line as a terminal takes it. It begins and ends in the terminal's own style.
func (l Line) String() string {
	var out strings.Builder
	var style Style
	for _, cell := range l {
		if cell.Style != style {
			style = cell.Style
			out.WriteString(style.sgr())
		}
		out.WriteString(cell.Text)
	}
	if style != (Style{}) {
		out.WriteString("\x1b[0m")
	}
	return out.String()
}

// Plain is the line's text alone.
func (l Line) Plain() string {
	var out strings.Builder
	for _, cell := range l {
		out.WriteString(cell.Text)
	}
	return out.String()
}

// Width counts glyphs such as ◆ as one column in every locale, as terminals do unless told otherwise.
func (l Line) Width() (width int) {
	for _, cell := range l {
		width += cell.Width
	}
	return width
}

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Spaces is a line of so many, or of none.
func Spaces(count int) Line { return slices.Repeat(Line{{Text: " ", Width: 1}}, max(count, 0)) }

// Clip cuts the line to a width, and leaves no sign of it.
func (l Line) Clip(width int) Line {
	for i, cell := range l {
		if width -= cell.Width; width < 0 {
			return l[:i:i]
		}
	}
	return l
}

// Cut cuts the line to a width, and ends it with an ellipsis if there is room.
func (l Line) Cut(width int) Line {
	if l.Width() <= width || width <= 1 {
		return l.Clip(width)
	}
	kept := l.Clip(width - 1)
	return append(kept, Cell{"…", 1, l[max(len(kept)-1, 0)].Style})
}

// KeepEnd is Cut for text whose end matters most.
func (l Line) KeepEnd(width int) Line {
	backwards := slices.Clone(l)
	slices.Reverse(backwards)
	backwards = backwards.Cut(width)
	slices.Reverse(backwards)
	return backwards
}

// Fit cuts or pads the line to exactly a width.
func (l Line) Fit(width int) Line {
	l = l.Cut(width)
	return Join(l, Spaces(width-l.Width()))
}

// Restyle returns the line with each cell's style changed.
func (l Line) Restyle(change func(Style) Style) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].Style = change(l[i].Style)
	}
	return l
}
