package styled

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// bars are the sides of frames, and rules what lines across a screen are drawn with.
	bars  = "│┃║▌▐┆┇┊┋╎╏"
	rules = "─━═╌╍┄┅┈┉▀▄▁▔"
	// shortestRun is what is left of a gap or a rule that has been squeezed.
	shortestRun = 2
	// minTextWidth is the least room beside which a frame and an indent are kept.
	minTextWidth = 8
)

func isBlank(c Cell) bool { return c.Text == " " }

func isBar(c Cell) bool { return strings.Contains(bars, c.Text) }

func isBlock(c Cell) bool {
	r, _ := utf8.DecodeRuneInString(c.Text)
	return r >= '▀' && r <= '▟' || r == '╹'
}

// IsEmpty says that the line has nothing but blanks and the sides of a frame.
func (l Line) IsEmpty() bool {
	return !slices.ContainsFunc(l, func(c Cell) bool { return !isBlank(c) && !isBar(c) })
}

func (l Line) trimEnd() Line {
	for len(l) > 0 && isBlank(l[len(l)-1]) {
		l = l[:len(l)-1]
	}
	return l
}

// Wrap fits a line of a wider screen to a width, and loses none of its text. It first shortens rules and gaps, so that
// a frame keeps its shape. What is still too long goes on to more lines, inside the same frame and indent.
func (l Line) Wrap(width int) []Line {
	text := l.trimEnd()
	if text.Width() <= width {
		return []Line{l.Clip(width)}
	}
	if squeezed := text.squeeze(width); squeezed.Width() <= width {
		return []Line{squeezed}
	}
	var right Line
	if n := len(text); n > 2 && isBar(text[n-1]) && isBlank(text[n-2]) {
		text, right = text[:n-2].trimEnd(), text[n-2:]
	}
	start := max(slices.IndexFunc(text, func(c Cell) bool { return !isBlank(c) && !isBar(c) }), 0)
	left := text[:start].squeeze(width / 3)
	room := width - left.Width() - right.Width()
	if room < minTextWidth {
		return l.trimEnd().squeeze(width).breakUp(max(width, 1), 0)
	}
	text = text[start:].squeeze(room)
	lines := text.breakUp(room, text.hangingIndent(room))
	for i, line := range lines {
		padding := Line{{" ", 1, Style{Bg: l[len(l)-1].Style.Bg}}}
		if len(right) == 0 && padding[0].Style.Bg == 0 {
			padding = nil
		}
		lines[i] = Join(left, line, slices.Repeat(padding, max(room-line.Width(), 0)), right)
	}
	return lines
}

// squeeze shortens the longest runs of blanks or of a rule until the line fits, or no run can be shorter.
// The indent is the last to go, since it lines the text up with that of other lines.
func (l Line) squeeze(width int) Line {
	type run struct{ start, length, keep int }
	var runs []run
	for i := 0; i < len(l); {
		end := i + 1
		for end < len(l) && l[end].Text == l[i].Text {
			end++
		}
		if end-i > shortestRun && (isBlank(l[i]) || strings.Contains(rules, l[i].Text)) {
			runs = append(runs, run{i, end - i, end - i})
		}
		i = end
	}
	// An indent is squeezed only if it is deep, as that of text in the middle or at the right of a screen.
	spare := func(r run) int {
		if isBlank(l[r.start]) && l[:r.start].IsEmpty() && !l.IsEmpty() {
			return r.keep - max(width/3, shortestRun)
		}
		return r.keep - shortestRun
	}
	for over := l.Width() - width; over > 0 && len(runs) > 0; over-- {
		longest := 0
		for i := range runs {
			if spare(runs[i]) > spare(runs[longest]) {
				longest = i
			}
		}
		if spare(runs[longest]) <= 0 {
			break
		}
		runs[longest].keep--
	}
	l = slices.Clone(l)
	for _, r := range slices.Backward(runs) {
		l = slices.Delete(l, r.start+r.keep, r.start+r.length)
	}
	return l
}

// hangingIndent is the width of a bullet or a number at the start, such as "❯ 1. ".
func (l Line) hangingIndent(room int) (indent int) {
	for word := range strings.SplitSeq(l.Clip(room/3).Plain(), " ") {
		first, size := utf8.DecodeRuneInString(word)
		isBullet := size == len(word) && (first > 0x2000 && first < 0x2c00 || strings.ContainsRune("-*>$›", first))
		isNumber := len(word) > 1 && strings.TrimLeft(word, "0123456789") == "."
		if !isBullet && !isNumber {
			break
		}
		indent += Text(word, Style{}).Width() + 1
	}
	return min(indent, room/3)
}

// breakUp breaks at a blank where it can. A line that ends within a word is always full.
func (l Line) breakUp(width, indent int) (lines []Line) {
	for margin := Line(nil); len(l) > 0; margin = Spaces(indent).Restyle(func(Style) Style { return Style{Bg: l[0].Style.Bg} }) {
		room := width - len(margin)
		end := max(len(l.Clip(room)), 1)
		if end < len(l) {
			wordStart := end
			for wordStart > 0 && !isBlank(l[wordStart]) {
				wordStart--
			}
			wordEnd := slices.IndexFunc(l[end:], isBlank)
			if wordEnd < 0 {
				wordEnd = len(l) - end
			}
			if wordStart > 0 && l[wordStart+1:max(end+wordEnd, wordStart+1)].Width() <= width-indent {
				end = wordStart
			}
		}
		lines = append(lines, Join(margin, l[:end]))
		for l = l[end:]; len(l) > 0 && isBlank(l[0]); {
			l = l[1:]
		}
		if len(l) == 0 {
			break
		}
	}
	return lines
}
