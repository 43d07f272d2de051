package main

import (
	"fmt"
	"strings"

	"github.com/hinshun/vt10x"
)

// picture draws a screen as exactly the rows given. To fit, it drops repeated blank rows, and then the top.
func picture(screen vt10x.View, cols, rows int) []string {
	screen.Lock()
	defer screen.Unlock()
	width, height := screen.Size()
	var lines []string
	for y, wasBlank := 0, true; y < height; y++ {
		line, blank := paintRow(screen, y, min(width, cols-1))
		if !blank || !wasBlank {
			lines = append(lines, line)
		}
		wasBlank = blank
	}
	lines = lines[max(len(lines)-rows, 0):]
	return append(lines, make([]string, rows-len(lines))...)
}

func paintRow(screen vt10x.View, y, width int) (line string, blank bool) {
	var row strings.Builder
	var style string
	blank = true
	for x := range width {
		cell := screen.Cell(x, y)
		if next := "\x1b[0" + color(38, cell.FG) + color(48, cell.BG) + "m"; next != style {
			style = next
			row.WriteString(style)
		}
		row.WriteRune(max(cell.Char, ' '))
		blank = blank && cell.Char <= ' '
	}
	return row.String() + "\x1b[m", blank
}

// color gives the SGR parameters for a foreground (38) or a background (48).
func color(ground int, c vt10x.Color) string {
	switch {
	case c >= vt10x.DefaultFG:
		return ""
	case c < 256:
		return fmt.Sprintf(";%d;5;%d", ground, c)
	}
	return fmt.Sprintf(";%d;2;%d;%d;%d", ground, c>>16, c>>8&255, c&255)
}
