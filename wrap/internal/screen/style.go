package screen

import (
	"bytes"
	"strconv"
)

// Style is how a cell is drawn. Its zero value is the terminal's default.
type Style struct {
	Foreground, Background Colour
	Attributes             Attributes
}

// Colour is 0 for the default. Otherwise its top byte says how the program named it, and the others are its value.
type Colour uint32

const (
	basicColour   Colour = 1 << 24 // One of the 16 that have codes of their own.
	indexedColour Colour = 2 << 24
	trueColour    Colour = 3 << 24
	colourValue   Colour = 1<<24 - 1
)

// Attributes is a set of bits. Each has the number of the SGR code that turns it on.
type Attributes uint16

// These are the attributes that are kept.
const (
	Bold      Attributes = 1 << 1
	Dim       Attributes = 1 << 2
	Italic    Attributes = 1 << 3
	Underline Attributes = 1 << 4
	Reverse   Attributes = 1 << 7
	Strike    Attributes = 1 << 9

	allAttributes = Bold | Dim | Italic | Underline | Reverse | Strike
)

// HasBackground says that even a blank cell of this style can be seen.
func (s Style) HasBackground() bool { return s.Background != 0 || s.Attributes&Reverse != 0 }

// erased is the style of a cell that is erased while s is in use.
func (s Style) erased() Style { return Style{Background: s.Background} }

// sgrFields is what is left of an SGR sequence's parameters, which are digits, colons and semicolons.
type sgrFields []byte

func isSGR(parameters []byte) bool { return len(bytes.TrimLeft(parameters, "0123456789:;")) == 0 }

// next takes a number, and says whether a colon joins another to it.
func (f *sgrFields) next() (n int, joined bool) {
	for i, b := range *f {
		if b > '9' {
			*f = (*f)[i+1:]
			return n, b == ':'
		}
		n = min(n*10+int(b-'0'), maxParam)
	}
	*f = nil
	return n, false
}

// apply obeys the parameters of an SGR sequence.
func (s *Style) apply(parameters []byte) {
	if len(parameters) > maxCSI {
		return
	}
	for f, first := sgrFields(parameters), true; first || f != nil; first = false {
		code, joined := f.next()
		var room [5]int
		parts := room[:0]
		for joined {
			var part int
			part, joined = f.next()
			parts = append(parts, part)
		}
		switch code {
		case 38:
			s.Foreground = f.colour(parts, s.Foreground)
		case 48:
			s.Background = f.colour(parts, s.Background)
		case 58:
			f.colour(parts, 0) // That of underlines is not kept.
		case 4:
			if s.Attributes |= Underline; len(parts) > 0 && parts[0] == 0 {
				s.Attributes &^= Underline
			}
		default:
			s.applyCode(code)
		}
	}
}

func (s *Style) applyCode(code int) {
	switch {
	case code == 0:
		*s = Style{}
	case code < 10:
		s.Attributes |= 1 << code & allAttributes
	case code == 21:
		s.Attributes |= Underline
	case code == 22:
		s.Attributes &^= Bold | Dim
	case code > 22 && code < 30:
		s.Attributes &^= 1 << (code - 20)
	case code == 39:
		s.Foreground = 0
	case code == 49:
		s.Background = 0
	case code%10 > 7:
	case code/10 == 3, code/10 == 9:
		s.Foreground = basicColour | Colour(code%10+code/90*8)
	case code/10 == 4, code/10 == 10:
		s.Background = basicColour | Colour(code%10+code/100*8)
	}
}

// colour reads an indexed or a true colour: from parts if colons joined them to its code, and else from the fields that follow.
func (f *sgrFields) colour(parts []int, before Colour) Colour {
	if len(parts) == 0 {
		for wanted := 1; len(parts) < wanted && *f != nil; {
			part, _ := f.next()
			if parts = append(parts, part); parts[0] == 5 {
				wanted = 2
			} else if parts[0] == 2 {
				wanted = 4
			}
		}
	}
	switch {
	case len(parts) >= 2 && parts[0] == 5 && parts[1] <= 255:
		return indexedColour | Colour(parts[1])
	case len(parts) >= 4 && parts[0] == 2:
		// The form with colons may have a colour space first.
		if rgb := parts[min(len(parts)-3, 2):]; max(rgb[0], rgb[1], rgb[2]) <= 255 {
			return trueColour | Colour(rgb[0]<<16|rgb[1]<<8|rgb[2])
		}
	}
	return before
}

// follow obeys the SGR sequences in text that is not printed now.
func (s *Style) follow(text []byte) {
	for at := bytes.IndexByte(text, esc); at >= 0; at = bytes.IndexByte(text, esc) {
		text = text[at+max(s.take(text[at:]), 1):]
	}
}

// take obeys a whole SGR sequence at the start of p, and returns its length, or 0 if there is none.
func (s *Style) take(p []byte) int {
	length := colourLength(p)
	if length > 0 && isReset(p) {
		*s = Style{}
	} else if length > 0 {
		s.apply(p[2 : length-1])
	}
	return length
}

// isReset says that the SGR sequence at the start of p is one of the two usual ones that bring back the default.
func isReset(p []byte) bool { return p[2] == 'm' || p[2] == '0' && p[3] == 'm' }

// appendTo appends the sequence that sets this style, whatever the one before.
func (s Style) appendTo(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	for code := range 10 {
		if s.Attributes&(1<<code) != 0 {
			out = appendFields(out, code)
		}
	}
	return append(s.Background.appendTo(s.Foreground.appendTo(out, 30), 40), 'm')
}

// appendTo appends a colour's parameters. black is the code of the first basic colour.
func (c Colour) appendTo(out []byte, black int) []byte {
	switch value := int(c & colourValue); c &^ colourValue {
	case basicColour:
		return appendFields(out, black+value%8+value/8*60)
	case indexedColour:
		return appendFields(out, black+8, 5, value)
	case trueColour:
		return appendFields(out, black+8, 2, value>>16, value>>8&255, value&255)
	}
	return out
}

func appendFields(out []byte, fields ...int) []byte {
	for _, field := range fields {
		out = strconv.AppendInt(append(out, ';'), int64(field), 10)
	}
	return out
}
