package deck

import (
	"slices"
	"strings"
	"unicode"

	"aw/cmd/internal/styled"

	"github.com/clipperhouse/displaywidth"
)

// editor is a text that the user is typing, on both sides of the cursor.
type editor struct {
	before, after string
}

func (e *editor) text() string { return e.before + e.after }

// letters cuts a text into what the user sees as characters.
func letters(text string) (all []string) {
	for each := displaywidth.StringGraphemes(text); each.Next(); {
		all = append(all, each.Value())
	}
	return all
}

// edit takes the keys of a shell's line. It ignores any other.
func (e *editor) edit(in input) {
	switch in.name {
	case "left", "ctrl+b":
		e.moveTo(len(e.before) - e.letterBefore())
	case "right", "ctrl+f":
		e.moveTo(len(e.before) + e.letterAfter())
	case "home", "ctrl+a":
		e.moveTo(0)
	case "end", "ctrl+e":
		e.moveTo(len(e.text()))
	case "alt+b":
		e.moveTo(len(e.beforeWord()))
	case "alt+f":
		e.moveTo(len(e.text()) - len(e.afterWord()))
	case "backspace":
		e.before = e.before[:len(e.before)-e.letterBefore()]
	case "delete", "ctrl+d":
		e.after = e.after[e.letterAfter():]
	case "ctrl+w":
		e.before = e.beforeWord()
	case "alt+d":
		e.after = e.afterWord()
	case "ctrl+u":
		e.before = ""
	case "ctrl+k":
		e.after = ""
	case "alt+enter", "ctrl+j":
		e.before += "\n"
	default:
		text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(in.text, "\ufffd"))
		e.before += strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\n' && r != '\t' {
				return -1
			}
			return r
		}, text)
	}
}

func (e *editor) moveTo(offset int) {
	text := e.text()
	e.before, e.after = text[:offset], text[offset:]
}

func (e *editor) letterBefore() int {
	all := append([]string{""}, letters(e.before)...)
	return len(all[len(all)-1])
}

func (e *editor) letterAfter() int {
	first := displaywidth.StringGraphemes(e.after)
	if !first.Next() {
		return 0
	}
	return len(first.Value())
}

func isInWord(r rune) bool { return !unicode.IsSpace(r) }

func (e *editor) beforeWord() string {
	return strings.TrimRightFunc(strings.TrimRightFunc(e.before, unicode.IsSpace), isInWord)
}

func (e *editor) afterWord() string {
	return strings.TrimLeftFunc(strings.TrimLeftFunc(e.after, unicode.IsSpace), isInWord)
}

// position is a place on the screen, counted from 0.
type position struct {
	column, line int
}

// lines draws the text behind a label, on at most height lines, which are those around the cursor.
func (e *editor) lines(label styled.Line, width, height int) (lines []styled.Line, cursor position) {
	// Only what can be on the screen is laid out, so that a long paste does not slow each key.
	const bytesInCell = 4
	near := width * height * bytesInCell
	shown := func(text string) styled.Line {
		return styled.Text(strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\n", "↵"), styled.Style{})
	}
	head := styled.Join(label, shown(e.before[max(len(e.before)-near, 0):]))
	all := styled.Join(head, shown(e.after[:min(len(e.after), near)]), styled.Spaces(1))
	for start := 0; start < len(all); {
		line := all[start : start+max(len(all[start:].Clip(width)), 1)]
		if at := len(head) - start; at >= 0 && at < len(line) {
			cursor = position{line[:at].Width(), len(lines)}
		}
		lines, start = append(lines, slices.Clone(line)), start+len(line)
	}
	first := max(cursor.line-height+1, 0)
	cursor.line -= first
	return lines[first:min(first+height, len(lines))], cursor
}
