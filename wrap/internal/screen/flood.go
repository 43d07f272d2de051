package screen

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// maxPostponed is room for all the lines that the screen and its history hold, at a usual length, twice over.
const maxPostponed = 160 << 10

// flood holds output that is plain, which means only lines of coloured text. It is left unparsed, since most of it
// will have scrolled away by the time that anybody looks.
type flood struct {
	postponed []byte
	// plain is how many of those bytes are known to be plain. The rest is the start of a sequence.
	plain int
}

// Write feeds the program's output to the screen.
func (s *Screen) Write(p []byte) {
	s.red.add(p)
	if len(s.postponed)+len(p) > maxPostponed {
		if s.dropScrolledAway(); len(s.postponed)+len(p) > maxPostponed {
			s.parsePostponed()
		}
	}
	if s.state != inText || len(p) > maxPostponed || s.grid.top != 0 || s.grid.bottom != s.grid.rows-1 {
		s.parse(p)
		return
	}
	s.postponed = append(s.postponed, p...)
	s.plain += plainLength(s.postponed[s.plain:])
	if !mayBecomeColour(s.postponed[s.plain:]) {
		s.parsePostponed()
	}
}

func (s *Screen) parsePostponed() {
	s.dropScrolledAway()
	s.parse(s.postponed)
	s.postponed, s.plain = s.postponed[:0], 0
}

// dropScrolledAway drops the postponed lines that can leave no trace. It keeps a screenful, which brings the cursor
// to the bottom row, and then enough lines to push that screenful off the screen and out of the history.
func (s *Screen) dropScrolledAway() {
	const block = 1 << 10
	cut := s.plain
	for needed := MaxHistory + 2*s.grid.rows + 1; needed > 0; cut -= block {
		if cut < block {
			return
		}
		needed -= bytes.Count(s.postponed[cut-block:cut], []byte{'\n'})
	}
	// What is kept must start in the first column.
	cut = bytes.LastIndexByte(s.postponed[:cut], '\r')
	if cut > 0 {
		s.grid.pen.skim(s.postponed[:cut])
		s.postponed, s.plain = s.postponed[:copy(s.postponed, s.postponed[cut:])], s.plain-cut
	}
}

// skim follows the colours of text that is dropped. Of many, it reads only the last, and takes the default to be in use before them.
func (s *Style) skim(text []byte) {
	const block = 256
	first := bytes.IndexByte(text, esc)
	if first < 0 {
		return
	}
	end := len(text)
	for end > first+block && bytes.IndexByte(text[end-block:end], esc) < 0 {
		end -= block
	}
	if start := end - 2*block; start > first {
		*s, first = Style{}, start
	}
	s.follow(text[first:])
}

// plainLength returns the length of p's prefix that holds only text, colours, tabs and line ends.
func plainLength(p []byte) int {
	for i := nextControl(p, 0); i < len(p); {
		length := 1
		if b := p[i]; b != '\r' && b != '\n' && b != '\t' {
			if length = colourLength(p[i:]); length == 0 {
				return i
			}
		}
		i = nextControl(p, i+length)
	}
	return len(p)
}

// nextControl finds the first byte below a space from i on, eight bytes at a time.
func nextControl(p []byte, i int) int {
	const ones = 0x0101010101010101
	for ; i+8 <= len(p); i += 8 {
		word := binary.LittleEndian.Uint64(p[i:])
		if below := (word - ones*' ') & ^word & (ones * 0x80); below != 0 {
			return i + bits.TrailingZeros64(below)/8
		}
	}
	for i < len(p) && p[i] >= ' ' {
		i++
	}
	return i
}

func mayBecomeColour(rest []byte) bool {
	parameters, isCSI := bytes.CutPrefix(rest, []byte("\x1b["))
	return len(rest) == 0 || string(rest) == "\x1b" || isCSI && len(rest) < maxCSI && isSGR(parameters)
}
