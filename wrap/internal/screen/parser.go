package screen

import (
	"bytes"
	"unicode/utf8"
)

const (
	esc = 0x1b
	bel = 0x07
	can = 0x18
	sub = 0x1a
	del = 0x7f

	// Longer sequences are read to their end and ignored. A user variable of 16 KiB must fit in an OSC.
	maxCSI = 256
	maxOSC = 24 << 10
)

type parserState uint8

const (
	inText parserState = iota
	inCharacter
	inEscape
	inCSI
	inOSC
	inOtherString
	inPassthroughEscape
)

// parser cuts a byte stream into text, controls and sequences, wherever the stream is split.
type parser struct {
	state parserState
	// held is an unfinished character, or the bytes of a sequence after its introducer.
	held []byte
}

func (s *Screen) parse(p []byte) {
	for len(p) > 0 {
		var n int
		switch s.state {
		case inText:
			n = s.readText(p)
		case inCharacter:
			n = s.readCharacter(p[0])
		case inEscape:
			n = s.readEscape(p[0])
		case inCSI:
			n = s.readCSI(p)
		case inPassthroughEscape:
			n = s.readPassthroughEscape(p[0])
		default:
			n = s.readString(p)
		}
		p = p[n:]
	}
}

func (s *Screen) enter(state parserState) {
	s.state, s.held = state, s.held[:0]
}

// hold keeps one byte more than limit, which marks the sequence as too long.
func (s *Screen) hold(p []byte, limit int) {
	s.held = append(s.held, p[:min(len(p), limit+1-len(s.held))]...)
}

func (s *Screen) readText(p []byte) int {
	i := 0
	for i < len(p) && s.state == inText {
		if g := s.grid; p[i] >= ' ' && g.x == 0 && !g.wrapNext && !g.lineDrawing {
			if n := g.postponeRow(p[i:]); n > 0 {
				i += n
				continue
			}
		}
		switch b := p[i]; {
		case b >= ' ' && b < del:
			i += s.grid.printASCII(p[i:])
		case b == esc && i+1 < len(p) && p[i+1] == '[':
			if length := s.grid.pen.take(p[i:]); length > 0 {
				i += length
				continue
			}
			s.enter(inCSI)
			i += 2 + s.readCSI(p[i+2:])
		case b < utf8.RuneSelf:
			s.control(b)
			i++
		case utf8.FullRune(p[i:]):
			r, size := utf8.DecodeRune(p[i:])
			s.grid.print(r)
			i += size
		default:
			s.enter(inCharacter)
			s.held = append(s.held, p[i:]...)
			return len(p)
		}
	}
	return i
}

// colourLength returns the length of a whole SGR sequence at the start of p, or 0.
func colourLength(p []byte) int {
	if len(p) < 3 || p[0] != esc || p[1] != '[' {
		return 0
	}
	i := 2
	for i < len(p) && p[i]-'0' <= ';'-'0' {
		i++
	}
	if i == len(p) || p[i] != 'm' {
		return 0
	}
	return i + 1
}

func (s *Screen) readCharacter(b byte) int {
	if s.held = append(s.held, b); utf8.FullRune(s.held) {
		var whole [utf8.UTFMax]byte
		n := copy(whole[:], s.held)
		s.enter(inText)
		s.parse(whole[:n])
	}
	return 1
}

func (s *Screen) readEscape(b byte) int {
	switch {
	case b < ' ' || b == del:
		s.control(b)
	case b < '0':
		s.hold([]byte{b}, 1)
	case b > del:
		s.enter(inText)
		return 0
	case len(s.held) > 0:
		if string(s.held) == "(" {
			s.grid.lineDrawing = b == '0'
		}
		s.enter(inText)
	case b == '[':
		s.enter(inCSI)
	case b == ']':
		s.enter(inOSC)
	case b == 'P' || b == 'X' || b == '^' || b == '_' || b == 'k':
		s.enter(inOtherString)
	default:
		s.enter(inText)
		s.escape(b)
	}
	return 1
}

func (s *Screen) readCSI(p []byte) int {
	for i, b := range p {
		if b >= ' ' && b < '@' {
			continue
		}
		s.hold(p[:i], maxCSI)
		switch {
		case b < ' ' || b == del:
			s.control(b)
		case b > del:
			s.enter(inText)
			return i
		default:
			s.state = inText
			if len(s.held) <= maxCSI {
				s.csi(s.held, b)
			}
		}
		return i + 1
	}
	s.hold(p, maxCSI)
	return len(p)
}

func (s *Screen) readString(p []byte) int {
	ends := "\x1b\x18\x1a"
	if s.state == inOSC {
		ends += "\a"
	}
	end := bytes.IndexAny(p, ends)
	if end < 0 {
		s.hold(p, maxOSC)
		return len(p)
	}
	s.hold(p[:end], maxOSC)
	if s.state == inOSC && len(s.held) <= maxOSC && (p[end] == bel || p[end] == esc) {
		s.osc(string(s.held))
	}
	if s.state == inOtherString && p[end] == esc && bytes.HasPrefix(s.held, []byte("tmux;")) {
		s.state = inPassthroughEscape
		return end + 1
	}
	s.enter(inText)
	return end
}

// readPassthroughEscape reads the byte after an ESC in a tmux passthrough. A doubled ESC belongs to a sequence for
// the terminal outside tmux, and is skipped.
func (s *Screen) readPassthroughEscape(b byte) int {
	if b == esc {
		s.state = inOtherString
		return 1
	}
	s.enter(inEscape)
	return 0
}

func (s *Screen) control(b byte) {
	switch b {
	case esc:
		s.enter(inEscape)
	case can, sub:
		s.enter(inText)
	case '\r':
		s.grid.moveTo(0, s.grid.y)
	case '\n', '\v', '\f':
		s.grid.lineFeed()
	case '\b':
		s.grid.moveTo(s.grid.x-1, s.grid.y)
	case '\t':
		s.grid.tab(1)
	}
}
