package detect

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"aw/wrap/internal/screen"
)

const (
	// maxRows bounds the work of reading a dialog, whatever the window's size.
	maxRows = 120
	// margin is how far short of its frame a program may wrap its text.
	margin = 8

	leftFrames  = " │┃║▌▍▎▏"
	rightFrames = " │┃║█▐▌▀▄▁"
)

// rowPatterns tell what a row of a dialog is.
type rowPatterns struct {
	// hidden is what an agent draws in place of the rows that it has no room for.
	hidden *regexp.Regexp
	// border is the top or the bottom of a frame.
	border *regexp.Regexp
	// title is a row's text up to any hatching after it, if it begins like a heading.
	title *regexp.Regexp
}

// rowShapes are compiled at their first use, because every new shell runs aw.
var rowShapes = sync.OnceValue(func() rowPatterns {
	return rowPatterns{
		hidden: regexp.MustCompile(`^\W?(…|\.\.\.) .{0,10}\d+ (more )?(lines?|hidden)\b`),
		border: regexp.MustCompile(`^[╭┌╰└]?[─━═▔]{3}`),
		title:  regexp.MustCompile(`^(\d+ )?\pL[^╱]*`),
	}
})

// row is a line of a dialog without its frame.
type row struct {
	text string
	// start and end are the columns of the text, and edge is that of the frame to its right.
	start, end, edge int
}

// dialogRows returns the screen down to its last text, without what stands beside a dialog.
func (l *Layout) dialogRows(snap screen.Snapshot) []row {
	lines := snap.Lines
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	lines = lines[max(0, len(lines)-maxRows):]
	edge := snap.Cols
	if i := slices.IndexFunc(lines, l.DialogEdge.matches); i >= 0 {
		edge = min(edge, screen.Width(lines[i][:l.DialogEdge.re().FindStringIndex(lines[i])[1]])+margin/2)
	}
	rows := make([]row, len(lines))
	for y, line := range lines {
		rows[y] = newRow(screen.Crop(line, edge), edge)
	}
	for y := 0; y < len(lines); y++ {
		y += cropFloatingBox(lines[y:], rows[y:])
	}
	return rows
}

func newRow(line string, edge int) row {
	upToEnd := strings.TrimRight(line, rightFrames)
	r := row{text: strings.TrimLeft(upToEnd, leftFrames), end: screen.Width(upToEnd), edge: edge}
	r.start = r.end - screen.Width(r.text)
	if frame := strings.TrimLeft(line[len(upToEnd):], " "); frame != "" {
		r.edge = screen.Width(line) - screen.Width(frame)
	}
	return r
}

// cropFloatingBox keeps only the inside of a box that begins on the first line, and returns how many more lines it has.
func cropFloatingBox(lines []string, rows []row) (height int) {
	before, rest, _ := strings.Cut(lines[0], "╭")
	top, _, isBox := strings.Cut(rest, "╮")
	if !isBox {
		return 0
	}
	left := screen.Width(before)
	right := left + screen.Width(top) + 2
	for y, line := range lines {
		line = screen.Crop(line, right)
		inside := strings.TrimLeft(line[len(screen.Crop(line, left)):], " ")
		if y > 0 && !strings.HasPrefix(inside, "│") && !strings.HasPrefix(inside, "╰") {
			break
		}
		rows[y], height = newRow(strings.Repeat(" ", left)+inside, right), y
	}
	return height
}

func textOf(rows []row) string {
	lines := make([]string, len(rows))
	for y, r := range rows {
		lines[y] = r.text
	}
	return strings.Join(lines, "\n")
}

// wrapsInto says that the next row's first word had no room on this one. A screen keeps no other trace of a wrap.
func (r row) wrapsInto(next row) bool {
	word, _, _ := strings.Cut(next.text, " ")
	return r.text != "" && word != "" && r.end+1+screen.Width(word) > r.edge-margin
}

// joinRows undoes the wrapping of a text. Its program may break a word after any character of breaksAfter.
// It also says whether the program has hidden some of the rows.
func joinRows(rows []row, breaksAfter string) (text string, isCut bool) {
	var joined strings.Builder
	widest := 0
	for _, r := range rows {
		if r.text != "" {
			widest = max(widest, r.end)
		}
	}
	for y, r := range rows {
		if rowShapes().hidden.MatchString(r.text) {
			joined.WriteString("…\n")
			isCut = true
			continue
		}
		joined.WriteString(r.text)
		switch {
		case y+1 == len(rows) || !r.wrapsInto(rows[y+1]):
			joined.WriteByte('\n')
		case !r.breaksWord(rows[y+1], widest, breaksAfter):
			joined.WriteByte(' ')
		}
	}
	return joinLines(joined.String()), isCut
}

// breaksWord says that a wrapped row ends inside a word. Every program has to break one that is longer than a row.
func (r row) breaksWord(next row, widest int, breaksAfter string) bool {
	head := r.text[strings.LastIndexByte(r.text, ' ')+1:]
	tail, _, _ := strings.Cut(next.text, " ")
	last, size := utf8.DecodeLastRuneInString(head)
	before, _ := utf8.DecodeLastRuneInString(head[:len(head)-size])
	if strings.ContainsRune(breaksAfter, last) && (unicode.IsLetter(before) || unicode.IsDigit(before)) {
		return true
	}
	isFull := r.end > widest-screen.Width(string(last)) && r.end >= r.edge-margin
	return isFull && screen.Width(head+tail) > r.end-next.start
}
