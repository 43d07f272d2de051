package screen

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/hinshun/vt10x"
)

// vt10x needs 32 bytes a cell, so a larger window is read as if it had this size.
const (
	maxCols  = 1000
	maxCells = 120_000
)

// usableSize applies those limits, and gives a default to a terminal that does not know its size.
func usableSize(cols, rows int) (int, int) {
	if cols <= 0 || rows <= 0 {
		return 80, 24
	}
	cols = min(cols, maxCols)
	return cols, min(rows, maxCells/cols, maxCols)
}

func newGrid(cols, rows int) *grid {
	g := &grid{vt: vt10x.New(vt10x.WithSize(1, 1)), cols: 1, rows: 1}
	g.resize(cols, rows)
	return g
}

func (g *grid) resize(cols, rows int) {
	cols, rows = usableSize(cols, rows)
	if g.pending != nil && cols == g.cols && rows == g.rows {
		return
	}
	g.flush("")
	g.vt.Resize(cols, rows)
	dropped := max(g.y-rows+1, 0) // vt10x keeps the cursor's row.
	g.paint, g.paintOnMain = g.paint.resized(dropped, cols, rows), g.paintOnMain.resized(dropped, cols, rows)
	g.cols, g.rows, g.top, g.bottom = cols, rows, 0, rows-1
	g.moveTo(g.x, g.y)
	g.pending, g.lines, g.stale = make([]row, rows), make([]string, rows), make([]bool, rows)
	for y := range g.pending {
		g.pending[y], g.stale[y] = newRow(cols), true
	}
}

// reset does not use vt10x's own, which clears only part of a wide screen.
func (g *grid) reset() {
	g.useAlternate(false, false)
	g.pen, g.savedPen = Style{}, Style{}
	g.setRegion(1, 0)
	g.eraseScreen(2)
	g.saved, g.noWrap, g.lineDrawing, g.lastPrinted = cursor{}, false, false, 0
}

// setRegion takes rows counted from 1; a bottom of 0 is the last.
func (g *grid) setRegion(top, bottom int) {
	if bottom == 0 || bottom > g.rows {
		bottom = g.rows
	}
	if top >= bottom && g.rows > 1 || top > bottom {
		return
	}
	if top-1 != g.top || bottom-1 != g.bottom {
		g.flush(fmt.Sprintf("\x1b[%d;%dr", top, bottom))
		g.top, g.bottom = top-1, bottom-1
	}
	g.moveTo(0, 0)
}

func (g *grid) useAlternate(on, keepCursor bool) {
	if on == g.alternate {
		return
	}
	g.alternate = on
	if on {
		g.savedOnMain, g.penOnMain = g.cursor, g.pen
		g.flush("\x1b[?47h")
		g.paint, g.paintOnMain = make(paint, g.rows), g.paint
	} else {
		g.flush("\x1b[?47l")
		g.paint, g.paintOnMain = g.paintOnMain, nil
		if keepCursor {
			g.pen = g.penOnMain
			g.moveTo(g.savedOnMain.x, g.savedOnMain.y)
		}
	}
	g.markStale(0, g.rows-1)
}

// shift has vt10x insert or delete cells or lines, or scroll down.
func (g *grid) shift(n int, final byte) {
	g.flush(fmt.Sprintf("\x1b[%d%c", n, final))
	g.shiftPaint(n, final)
	switch final {
	case '@', 'P':
		g.markStale(g.y, g.y)
		g.wrapNext = false
	case 'L', 'M':
		g.moveTo(0, g.y)
		fallthrough
	default:
		g.markStale(g.top, g.bottom)
	}
}

func (g *grid) markStale(top, bottom int) {
	for y := top; y <= bottom; y++ {
		g.stale[y] = true
	}
}

// flush gives vt10x all that is pending and the cursor's position, and then has it obey a sequence.
func (g *grid) flush(sequence string) {
	if g.scrolled > 0 {
		_, _ = fmt.Fprintf(g.vt, "\x1b[%dS", g.scrolled)
		g.markStale(g.top, g.bottom)
		g.scrolled = 0
	}
	g.out = g.out[:0]
	for y := range g.pending {
		g.appendChanges(y)
	}
	g.appendMove(g.x, g.y)
	_, _ = g.vt.Write(append(g.out, sequence...))
}

func (g *grid) appendMove(x, y int) {
	g.out = fmt.Appendf(g.out, "\x1b[%d;%dH", y+1, x+1)
}

// appendChanges leaves out cells that vt10x already has: agents repaint far more than they change.
func (g *grid) appendChanges(y int) {
	line := g.line(y)
	end := line.used
	if line.blankFrom < g.cols {
		end = g.cols
	}
	next := -1
	for x := range end {
		r := line.at(x)
		if r == 0 || r == g.vt.Cell(x, y).Char {
			continue
		}
		if x != next {
			g.appendMove(x, y)
		}
		g.out, next, g.stale[y] = utf8.AppendRune(g.out, r), x+1, true
	}
	line.clear()
}

// at returns a pending cell, or 0 if vt10x has it.
func (r *row) at(x int) rune {
	if r.cells[x] == 0 && x >= r.blankFrom {
		return ' '
	}
	return r.cells[x]
}

// cell returns what a cell shows, without a flush.
func (g *grid) cell(x, y int) rune {
	if r := g.line(y).at(x); r != 0 {
		return r
	}
	if y >= g.top && y <= g.bottom {
		if y += g.scrolled; y > g.bottom {
			return ' '
		}
	}
	return g.vt.Cell(x, y).Char
}

// fillFromStore completes a pending row with the cells of vt10x's row y.
func (g *grid) fillFromStore(line *row, y int) {
	for x := range line.cells {
		if line.at(x) == 0 {
			line.cells[x] = g.vt.Cell(x, y).Char
		}
	}
	line.used = g.cols
}

func (g *grid) text() []string {
	g.flush("")
	cells := make([]rune, g.cols)
	for y, stale := range g.stale {
		if !stale {
			continue
		}
		for x := range cells {
			cells[x] = g.vt.Cell(x, y).Char
		}
		g.lines[y], g.stale[y] = g.clusters.text(cells), false
	}
	return slices.Clone(g.lines)
}
