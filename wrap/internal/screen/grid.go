package screen

import (
	"github.com/hinshun/vt10x"
)

const tabWidth = 8

// grid is the emulator's cursor and cells. It holds back writes, erasures and scrolling until the next flush, so that
// vt10x only gets what is still on the screen by then.
type grid struct {
	vt         vt10x.Terminal
	cols, rows int

	// pending holds the cells written since the last flush. A cell of 0 is unchanged.
	pending []row
	// scrolled counts the lines by which the region has moved up since the last flush.
	scrolled int

	cursor
	saved, savedOnMain cursor
	top, bottom        int
	noWrap             bool
	lineDrawing        bool
	alternate          bool
	// lastPrinted is the character that a request to repeat would print, or 0.
	lastPrinted rune

	// pen is the style of what is printed next. It is saved with the cursor.
	pen, savedPen, penOnMain Style
	// paint is up to date but for the rows that are unparsed. paintOnMain waits while the alternate screen is in use.
	paint, paintOnMain paint

	clusters clusters
	history  history
	out      []byte
	// lines caches the text of vt10x's rows, and stale marks those that have changed since.
	lines []string
	stale []bool
}

type cursor struct {
	x, y int
	// wrapNext is set once the last column is written: the next character starts a new line.
	wrapNext bool
}

type row struct {
	cells []rune
	// used is the length of the prefix of cells that may be other than 0.
	used int
	// blankFrom is the column from which cells of 0 are blank rather than unchanged. It is the row's width unless
	// the row's end was erased.
	blankFrom int
	// unparsed is text that has yet to be printed on the row, which is otherwise blank.
	unparsed []byte
	// pen is the style in which that text begins.
	pen Style
}

func newRow(cols int) row { return row{cells: make([]rune, cols), blankFrom: cols} }

func (r *row) clear() {
	clear(r.cells[:r.used])
	r.used, r.blankFrom, r.unparsed = 0, len(r.cells), r.unparsed[:0]
}

func (g *grid) moveTo(x, y int) {
	g.cursor = cursor{x: max(0, min(x, g.cols-1)), y: max(0, min(y, g.rows-1))}
	g.lastPrinted = 0 // Only what was just printed can be repeated.
}

// above and below return a row n away from the cursor's, stopping at the region's edge.
func (g *grid) above(n int) int {
	if g.y >= g.top {
		return max(g.y-n, g.top)
	}
	return g.y - n
}

func (g *grid) below(n int) int {
	if g.y <= g.bottom {
		return min(g.y+n, g.bottom)
	}
	return g.y + n
}

func (g *grid) tab(n int) {
	if n < 0 {
		g.moveTo(((g.x+tabWidth-1)/tabWidth+n)*tabWidth, g.y)
	} else {
		g.moveTo((g.x/tabWidth+n)*tabWidth, g.y)
	}
}

func (g *grid) saveCursor() { g.saved, g.savedPen = g.cursor, g.pen }

func (g *grid) restoreCursor() {
	g.moveTo(g.saved.x, g.saved.y)
	g.pen = g.savedPen
}

func (g *grid) lineFeed() {
	if g.y == g.bottom {
		g.wrapNext = false
		g.scrollUp(1)
	} else {
		g.moveTo(g.x, g.y+1)
	}
}

func (g *grid) scrollUp(n int) {
	height := g.bottom - g.top + 1
	for range min(n, height) {
		gone := g.pending[g.top]
		if g.top == 0 && !g.alternate {
			gone = *g.line(0)
			if g.scrolled < height {
				g.fillFromStore(&gone, g.scrolled)
			}
			gone = g.history.exchange(gone)
		}
		gone.clear()
		copy(g.pending[g.top:g.bottom], g.pending[g.top+1:g.bottom+1])
		g.pending[g.bottom] = gone
		g.scrolled = min(g.scrolled+1, height)
		g.paint[g.top:g.bottom+1].scroll(1, g.cols, g.pen.erased())
	}
}

// printASCII prints a prefix of p that starts with printable ASCII, and returns its length. It reads
// colours itself, since a flood is mostly words between them.
func (g *grid) printASCII(p []byte) int {
	if g.lineDrawing {
		g.print(lineDrawing(p[0]))
		return 1
	}
	g.makeRoom(1)
	cells := g.line(g.y).cells[g.x:]
	i, n, painted := 0, 0, 0
	for i < len(p) && n < len(cells) {
		if b := p[i]; b-' ' < del-' ' {
			cells[n] = rune(b)
			i, n = i+1, n+1
			continue
		}
		g.paint[g.y].fill(g.x+painted, g.x+n, g.pen)
		painted = n
		length := g.pen.take(p[i:])
		if i += length; length == 0 {
			break
		}
	}
	if painted < n {
		g.paint[g.y].fill(g.x+painted, g.x+n, g.pen)
	}
	g.lastPrinted = cells[n-1]
	g.advance(n)
	return i
}

func (g *grid) print(r rune) {
	width := cellWidth(r)
	if width == 0 {
		g.combine(r)
		return
	}
	if isReserved(r) || width > g.cols {
		r, width = '\ufffd', 1
	}
	g.makeRoom(width)
	cells := g.line(g.y).cells
	cells[g.x], g.lastPrinted = r, r
	if width == 2 {
		cells[g.x+1] = secondHalf
	}
	g.paint[g.y].fill(g.x, g.x+width, g.pen)
	g.advance(width)
}

func (g *grid) makeRoom(width int) {
	switch {
	case !g.wrapNext && g.x+width <= g.cols:
	case g.noWrap:
		g.moveTo(g.cols-width, g.y)
	default:
		// A row that a wrap brings in does not get the pen's background.
		pen := g.pen
		g.x, g.pen = 0, Style{}
		g.lineFeed()
		g.pen = pen
	}
}

func (g *grid) advance(n int) {
	line := &g.pending[g.y]
	g.x += n
	line.used = max(line.used, g.x)
	if g.x == g.cols {
		g.x, g.wrapNext = g.cols-1, true
	}
}

// combine joins a mark, which has no cell, to the character before the cursor.
func (g *grid) combine(mark rune) {
	x := g.x - 1
	if g.wrapNext {
		x = g.x
	}
	if x > 0 && g.cell(x, g.y) == secondHalf {
		x--
	}
	if x >= 0 {
		line := g.line(g.y)
		line.cells[x], line.used = g.clusters.join(g.cell(x, g.y), mark), max(line.used, x+1)
	}
}

// repeat stops at one line's worth, so that a few bytes cannot buy much work.
func (g *grid) repeat(n int) {
	if last := g.lastPrinted; last != 0 {
		for range min(n, g.cols) {
			g.print(last)
		}
	}
}

func (g *grid) erase(y, from, to int) {
	if from == 0 && to == g.cols {
		g.pending[y].unparsed = g.pending[y].unparsed[:0]
	}
	line := g.line(y)
	g.paint[y].fill(from, to, g.pen.erased())
	if to == g.cols {
		clear(line.cells[min(from, line.used):line.used])
		line.used, line.blankFrom = min(line.used, from), min(line.blankFrom, from)
		return
	}
	for x := from; x < to; x++ {
		line.cells[x] = ' '
	}
	line.used = max(line.used, to)
}

func (g *grid) eraseLine(part int) {
	switch part {
	case 0:
		if !g.wrapNext { // After a full line the cursor is past it, as in kitty and tmux.
			g.erase(g.y, g.x, g.cols)
		}
	case 1:
		g.erase(g.y, 0, g.x+1)
	case 2:
		g.erase(g.y, 0, g.cols)
	}
}

func (g *grid) eraseScreen(part int) {
	from, to := 0, g.rows
	switch part {
	case 0:
		from = g.y + 1
	case 1:
		to = g.y
	case 2:
	case 3:
		g.history.forget()
		return
	default:
		return
	}
	g.eraseLine(part)
	for y := from; y < to; y++ {
		g.erase(y, 0, g.cols)
	}
}
