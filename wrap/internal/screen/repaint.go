package screen

import (
	"bytes"
	"unicode/utf8"
)

// maxUnread bounds the bytes that a row holds.
const maxUnread = 2048

// holdRow keeps the start of p unread if it replaces the cursor's whole row and then leaves it, and returns how
// much it took. In a flood of repaints the next frame replaces the row again before anybody looks.
func (g *grid) holdRow(p []byte) int {
	end, colours := nextControl(p, 0), 0
	for end < len(p) && end-colours < g.cols {
		length := colourLength(p[end:])
		if length == 0 {
			break
		}
		colours += length
		end = nextControl(p, end+length)
	}
	line := &g.pending[g.y]
	rest, erases := bytes.CutPrefix(p[end:], []byte("\x1b[K"))
	blank := line.blankFrom == 0 && line.used == 0 && len(line.unread) == 0
	// No character has fewer bytes than cells, so this cannot wrap.
	if end-colours >= g.cols || end > maxUnread || !erases && !blank || !setsColumn(rest) {
		return 0
	}
	g.erase(g.y, 0, g.cols)
	line.unread = append(line.unread, p[:end]...)
	return len(p) - len(rest)
}

// setsColumn says that p begins with a move after which it does not matter where the cursor was in its row.
func setsColumn(p []byte) bool {
	parameters, isCSI := bytes.CutPrefix(p, []byte("\x1b["))
	if !isCSI {
		return len(p) > 0 && p[0] == '\r'
	}
	for _, b := range parameters[:min(len(parameters), maxParams)] {
		if (b < '0' || b > '9') && b != ';' {
			return b == 'H'
		}
	}
	return false
}

// line returns a row's held-back cells, with any unread text among them.
func (g *grid) line(y int) *row {
	line := &g.pending[y]
	if len(line.unread) > 0 {
		g.readRow(y)
	}
	return line
}

func (g *grid) readRow(y int) {
	text, at, last, lineDrawing := g.pending[y].unread, g.cursor, g.last, g.lineDrawing
	g.pending[y].unread, g.cursor, g.lineDrawing = text[:0], cursor{y: y}, false
	for len(text) > 0 {
		length := colourLength(text)
		if length == 0 {
			var r rune
			if r, length = utf8.DecodeRune(text); r != del {
				g.print(r)
			}
		}
		text = text[length:]
	}
	g.cursor, g.last, g.lineDrawing = at, last, lineDrawing
}
