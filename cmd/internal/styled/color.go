package styled

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Color is one of the terminal's 256 colours, or any other. The zero Color is the terminal's own for text or background.
type Color uint32

const (
	isIndexed Color = 1 << 24
	isRGB     Color = 2 << 24

	// themeColors is how many of the indexed colours a theme chooses.
	themeColors = 16
	// minContrast is the least that WCAG allows for large text and symbols. Agents' quiet greys are near it on purpose.
	minContrast = 3
	// minContrastOnPale is higher, because thin strokes wash out on a pale background.
	minContrastOnPale = 4
	// midLuminance contrasts equally with black and white.
	midLuminance = 0.18
	shades       = 20
	// Text beyond these luminances cannot be read on white, or on black.
	tooPale, tooDark = 0.5, 0.05
)

// Indexed is one of the terminal's 256 colours.
func Indexed(n int) Color { return isIndexed | Color(n&0xff) }

// RGB takes channels of 0 to 255.
func RGB(r, g, b int) Color { return isRGB | Color(r&0xff<<16|g&0xff<<8|b&0xff) }

// Hex reads "#rrggbb". Anything else is the terminal's own colour.
func Hex(text string) Color {
	if rgb, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24); err == nil {
		return isRGB | Color(rgb)
	}
	return 0
}

// sgr takes 30 for text and 40 for a background.
func (c Color) sgr(base int) string {
	switch n := int(c & 0xff); {
	case c == 0:
		return ""
	case c&isRGB != 0:
		return fmt.Sprintf(";%d;2;%d;%d;%d", base+8, c>>16&0xff, c>>8&0xff, n)
	case n < 8:
		return ";" + strconv.Itoa(base+n)
	case n < themeColors:
		return ";" + strconv.Itoa(base+60+n-8)
	default:
		return fmt.Sprintf(";%d;5;%d", base+8, n)
	}
}

func (c Color) isOfTheme() bool { return c&isIndexed != 0 && c&0xff < themeColors }

// channels guesses a theme's colours to be near those of VGA.
func (c Color) channels() [3]int {
	switch n := int(c & 0xff); {
	case c&isRGB != 0:
		return [3]int{int(c >> 16 & 0xff), int(c >> 8 & 0xff), n}
	case n < themeColors:
		level := func(bit int) int { return n>>bit&1*170 + n/8*85 }
		return [3]int{level(0), level(1), level(2)}
	case n < 232:
		level := func(step int) int { return min(step, 1)*55 + step*40 }
		return [3]int{level((n - 16) / 36), level((n - 16) / 6 % 6), level((n - 16) % 6)}
	default:
		grey := 8 + 10*(n-232)
		return [3]int{grey, grey, grey}
	}
}

// Blend goes a share of the way, from 0 to 1, towards another colour.
func (c Color) Blend(other Color, share float64) Color {
	from, to := c.channels(), other.channels()
	mix := func(i int) int { return from[i] + int(math.Round(float64(to[i]-from[i])*share)) }
	return RGB(mix(0), mix(1), mix(2))
}

func (c Color) luminance() (sum float64) {
	weights := [3]float64{0.2126, 0.7152, 0.0722}
	for i, channel := range c.channels() {
		if level := float64(channel) / 255; channel <= 10 {
			sum += weights[i] * level / 12.92
		} else {
			sum += weights[i] * math.Pow((level+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func (c Color) isPale() bool { return c.luminance() > midLuminance }

// opposite is black or white, whichever is further away.
func (c Color) opposite() Color {
	if c.isPale() {
		return RGB(0, 0, 0)
	}
	return RGB(255, 255, 255)
}

func contrast(one, other Color) float64 {
	a, b := one.luminance()+0.05, other.luminance()+0.05
	return max(a, b) / min(a, b)
}

// readableOn darkens or lightens a colour no more than it takes.
func (c Color) readableOn(background Color) Color {
	goal, floor := background.opposite(), float64(minContrast)
	if background.isPale() {
		floor = minContrastOnPale
	}
	shade := c
	for step := 1.0; step <= shades && contrast(shade, background) < floor; step++ {
		shade = c.Blend(goal, step/shades)
	}
	return shade
}

// Theme is the terminal's own colours, as far as it has told them.
type Theme struct {
	Fg, Bg Color
}

// IsKnown says that colours can be mixed with the background.
func (t Theme) IsKnown() bool { return t.Fg != 0 && t.Bg != 0 }

// Readable changes the colour of text that would be hard to read, or could not be seen at all.
func (t Theme) Readable(s Style) Style {
	switch background := cmp.Or(s.Bg, t.Bg); {
	case s.Bg == 0 && s.Fg.isOfTheme():
		// A theme's colours suit it, but for the black or the white that is like its background.
		n, pale := s.Fg&0xff, t.Bg != 0 && t.Bg.isPale()
		if n == 0 && !pale || (n == 7 || n == 15) && (pale || t.Bg == 0) {
			s.Fg = 0
		}
	case s.Fg == 0 && s.Bg == 0:
	case background == 0:
		// tmux 3.3 does not tell its colours. A colour that would vanish on some theme gives way to the terminal's own.
		if light := s.Fg.luminance(); light > tooPale || light < tooDark {
			s.Fg = 0
		}
	case s.Fg == 0 && t.Fg == 0:
		s.Fg = s.Bg.opposite()
	default:
		if text := cmp.Or(s.Fg, t.Fg); text.readableOn(background) != text {
			s.Fg = text.readableOn(background)
		}
	}
	return s
}

// Adopt makes another program's screen look at home. The background that most of its lines begin with becomes the terminal's own.
// If that program's theme is dark and the terminal's is light, or the other way round, its panels are turned over too.
func (t Theme) Adopt(lines []Line) []Line {
	counts, canvas := map[Color]int{}, Color(0)
	for _, line := range lines {
		if len(line) > 0 {
			if counts[line[0].Style.Bg]++; 2*counts[line[0].Style.Bg] > len(lines) {
				canvas = line[0].Style.Bg
			}
		}
	}
	type use struct {
		style   Style
		isBlock bool
	}
	known, adopted := map[use]Style{}, make([]Line, len(lines))
	for i, line := range lines {
		for _, cell := range line {
			u := use{cell.Style, isBlock(cell)}
			if _, found := known[u]; !found {
				known[u] = t.adopt(u.style, canvas, u.isBlock)
			}
			adopted[i] = append(adopted[i], Cell{cell.Text, cell.Width, known[u]})
		}
	}
	return adopted
}

func (t Theme) adopt(s Style, canvas Color, isBlock bool) Style {
	if s.Bg == canvas {
		s.Bg = 0
	}
	s.Bg = t.panel(s.Bg)
	if isBlock { // These draw the edges of panels, in the panel's colour.
		s.Fg = t.panel(s.Fg)
		return s
	}
	if t.IsKnown() && s.Fg != 0 && !s.Fg.isOfTheme() && s.Bg.isLike(t.Bg) && contrast(s.Fg, t.Bg) < 1.5 && s.Fg.isGrey() && t.Bg.isPale() {
		s.Fg = 0 // It is a dark theme's plain text.
	}
	return t.Readable(s)
}

func (c Color) isLike(background Color) bool { return c == 0 || c.isPale() == background.isPale() }

func (c Color) isGrey() bool {
	rgb := c.channels()
	return max(rgb[0], rgb[1], rgb[2])-min(rgb[0], rgb[1], rgb[2]) < 24
}

// panel turns a near-black background into a near-white one of the same hue on a light theme, and the other way round.
func (t Theme) panel(c Color) Color {
	const nearBlack, nearWhite = 0.06, 0.7
	if c == 0 || c.isOfTheme() || !t.IsKnown() || t.Bg.isPale() && c.luminance() > nearBlack || !t.Bg.isPale() && c.luminance() < nearWhite {
		return c
	}
	rgb := c.channels()
	shift := 255 - max(rgb[0], rgb[1], rgb[2]) - min(rgb[0], rgb[1], rgb[2])
	return RGB(rgb[0]+shift, rgb[1]+shift, rgb[2]+shift).Blend(t.Bg, 0.4)
}
