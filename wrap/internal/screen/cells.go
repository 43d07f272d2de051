package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// vt10x keeps one rune in each cell. Runes of the last private-use plane stand for what does not fit that: the right
// half of a wide character, and a cluster, which is a character with combining marks.
const (
	secondHalf      = 0x100000
	firstCluster    = secondHalf + 1
	maxClusters     = 4096
	maxClusterBytes = 32
)

func isReserved(r rune) bool { return r >= secondHalf }

// cellWidth returns how many cells a character takes: 0, 1 or 2.
func cellWidth(r rune) int {
	switch {
	case r >= ' ' && r < del, r >= 0x2500 && r < 0x25fd, r >= 0x2800 && r < 0x2900:
		return 1 // Letters, frames and spinners are most of a screen, so they skip the look-up.
	case r >= 0x1f1e6 && r <= 0x1f1ff:
		return 1 // Two of these letters make a flag, which is two cells wide.
	}
	return displaywidth.Rune(r)
}

// lineDrawing maps a byte through the DEC special graphics set, as far as frames need it.
func lineDrawing(b byte) rune {
	if i := strings.IndexByte("jklmnqtuvwx", b); i >= 0 {
		return []rune("┘┐┌└┼─├┤┴┬│")[i]
	}
	return rune(b)
}

// clusters gives each cluster a rune of its own.
type clusters struct {
	texts []string
	runes map[string]rune
}

// join returns the rune for base with a mark added. The mark is dropped if the table or the cluster is full.
func (c *clusters) join(base, mark rune) rune {
	if base == secondHalf || unicode.IsControl(mark) {
		return base
	}
	text := c.expand(base) + string(mark)
	if r, known := c.runes[text]; known {
		return r
	}
	if len(text) > maxClusterBytes || len(c.texts) == maxClusters {
		return base
	}
	if c.runes == nil {
		c.runes = map[string]rune{}
	}
	c.runes[text] = firstCluster + rune(len(c.texts))
	c.texts = append(c.texts, text)
	return c.runes[text]
}

func (c *clusters) expand(r rune) string {
	if r >= firstCluster {
		return c.texts[r-firstCluster]
	}
	return string(r)
}

// text spells out a row, without trailing blanks. No-break spaces become plain ones, and so does either half of a
// wide character whose other half has been overwritten.
func (c *clusters) text(cells []rune) string {
	for len(cells) > 0 && cells[len(cells)-1] == ' ' {
		cells = cells[:len(cells)-1]
	}
	var line strings.Builder
	line.Grow(len(cells))
	for x := 0; x < len(cells); x++ {
		r, base := cells[x], cells[x]
		if r >= firstCluster {
			base, _ = utf8.DecodeRuneInString(c.expand(r))
		}
		if base >= utf8.RuneSelf && cellWidth(base) == 2 {
			if x+1 < len(cells) && cells[x+1] == secondHalf {
				x++
			} else {
				r = ' '
			}
		}
		switch {
		case r == secondHalf || r == 0 || r == '\u00a0':
			line.WriteByte(' ')
		case r >= firstCluster:
			line.WriteString(c.expand(r))
		default:
			line.WriteRune(r)
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// Width returns the cells that a line of a snapshot takes.
func Width(line string) int {
	cells := 0
	for _, r := range line {
		cells += cellWidth(r)
	}
	return cells
}

// Crop returns what of a line lies in its first cells, without trailing blanks.
func Crop(line string, cells int) string {
	for i, r := range line {
		if cells -= cellWidth(r); cells < 0 {
			return strings.TrimRight(line[:i], " ")
		}
	}
	return line
}
