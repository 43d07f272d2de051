package relay

import "sync"

// Most output is plain: text, colours and cursor moves, which set no mode. They come in an order that a CPU cannot
// predict, so a state machine without branches skips them, and leaves everything else to outputScanner.step.
//
// The machine's table has a 64-bit word for each byte, which holds the next state for every present one.
// A state's number is the offset of its entry in that word, so one shift makes a step.
const (
	plainFailed uint64 = iota * stateBits // something that needs a closer look
	plainText
	plainEscape
	plainZeros // in a CSI whose parameters are all 0 so far
	plainNumbers
	// plainStyled is added to each of the four while a colour or style is on.
	plainStyled = 4 * stateBits

	stateBits = 6
	stateMask = 1<<stateBits - 1
	// plainBlock is how far the machine runs between two checks of its state.
	plainBlock = 16
)

var plainTable = sync.OnceValue(func() *[256]uint64 {
	var table [256]uint64
	for b := range table {
		for _, style := range []uint64{0, plainStyled} {
			for state := plainText; state <= plainNumbers; state += stateBits {
				table[b] |= nextPlain(state, style, byte(b)) << (state + style)
			}
		}
	}
	return &table
})

func nextPlain(state, style uint64, b byte) uint64 {
	switch {
	case b == esc:
		return plainEscape + style
	case state == plainText:
		return plainText + style
	case state == plainEscape && b == '[', state == plainZeros && b == '0':
		return plainZeros + style
	case state == plainEscape:
		return plainFailed
	case b >= '0' && b <= ';':
		return plainNumbers + style
	case b == 'm' && state == plainZeros:
		return plainText
	case b == 'm':
		return plainText + plainStyled
	case isFinal(b) && b != 'h' && b != 'l' && b != 'r' && b != 'n' && b != 't':
		return plainText + style
	}
	return plainFailed
}

// plainPrefix returns the length of a prefix of p that sets no mode and ends outside any sequence,
// how many more bytes it looked at, and whether a style is on after the prefix.
func plainPrefix(p []byte, styled bool) (n, rejected int, endsStyled bool) {
	table, state := plainTable(), plainText
	if styled {
		state += plainStyled
	}
	last, at := state, 0
	for ; at+plainBlock <= len(p) && state != plainFailed; at += plainBlock {
		for _, b := range (*[plainBlock]byte)(p[at:]) {
			state = table[b] >> (state & stateMask)
		}
		state &= stateMask
		if state == plainText || state == plainText+plainStyled {
			n, last = at+plainBlock, state
		}
	}
	return n, at - n, last != plainText
}
