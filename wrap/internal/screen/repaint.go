package screen

import (
	"bytes"
	"unicode/utf8"
)

// maxUnparsed bounds the bytes that a row holds.
const maxUnparsed = 2048

// postponeRow looks for text at the start of p that replaces the cursor's whole row and is followed by a cursor move.
// It keeps such text unparsed and returns its length, or else returns 0. In a flood of repaints the next frame
// replaces the row again before anybody looks.
func (g *grid) postponeRow(p []byte) int {
	end, colours, lastColour := nextControl(p, 0), 0, 0
	for end < len(p) && end-colours < g.cols {
		length := colourLength(p[end:])
		if length == 0 {
			break
		}
		colours, lastColour = colours+length, end
		end = nextControl(p, end+length)
	}
	line := &g.pending[g.y]
	rest, erases := bytes.CutPrefix(p[end:], []byte("\x1b[K"))
	blank := line.blankFrom == 0 && line.used == 0 && len(line.unparsed) == 0
	// No character has fewer bytes than cells, so this cannot wrap.
	if end-colours >= g.cols || end > maxUnparsed || !erases && !blank || !setsColumn(rest) {
		return 0
	}
	pen := g.pen
	switch {
	case colours == 0:
	case isReset(p[lastColour:]):
		g.pen = Style{}
	default:
		g.pen.follow(p[:end])
	}
	if erases {
		line.clear()
		line.blankFrom = 0
		g.paint[g.y].fill(0, g.cols, g.pen.erased())
	}
	line.unparsed, line.pen = append(line.unparsed, p[:end]...), pen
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

// line returns a row's pending cells, after printing any unparsed text into them.
func (g *grid) line(y int) *row {
	line := &g.pending[y]
	if len(line.unparsed) > 0 {
		g.parseRow(y)
	}
	return line
}

func (g *grid) parseRow(y int) {
	text, at, last, lineDrawing := g.pending[y].unparsed, g.cursor, g.lastPrinted, g.lineDrawing
	pen := g.pen
	g.pending[y].unparsed, g.cursor, g.lineDrawing, g.pen = text[:0], cursor{y: y}, false, g.pending[y].pen
	for len(text) > 0 {
		r, length := utf8.DecodeRune(text)
		switch {
		case r == esc:
			length = g.pen.take(text)
		case r < del:
			length = g.printASCII(text)
		case r > del:
			g.print(r)
		}
		text = text[length:]
	}
	g.cursor, g.lastPrinted, g.lineDrawing, g.pen = at, last, lineDrawing, pen
}
