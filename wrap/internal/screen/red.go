package screen

import "bytes"

// maxUnscanned is how much of the latest output is searched for red text.
const maxUnscanned = 16 << 10

// redText finds what was written in red, which is how most programs show a failure. The grid cannot tell what is new,
// so this works on the output itself, and only on its end, so that a flood costs next to nothing.
type redText struct {
	unscanned []byte
	pen       Style
}

func (r *redText) add(p []byte) {
	if len(r.unscanned)+len(p) > 2*maxUnscanned {
		kept := min(max(maxUnscanned-len(p), 0), len(r.unscanned))
		r.unscanned, r.pen = append(r.unscanned[:0], r.unscanned[len(r.unscanned)-kept:]...), Style{}
	}
	r.unscanned = append(r.unscanned, p[max(len(p)-maxUnscanned, 0):]...)
}

// TakeRedText returns the text that was written in red since the last call, in the order of writing.
func (s *Screen) TakeRedText() string {
	r := &s.red
	var red []byte
	rest := r.unscanned
	for len(rest) > 0 {
		text, sequence, found := bytes.Cut(rest, []byte("\x1b["))
		if r.pen.Foreground.isRed() {
			red = append(red, text...)
		}
		end := bytes.IndexFunc(sequence, func(c rune) bool { return c >= '@' })
		if !found || end < 0 {
			rest = rest[len(text):] // This keeps a sequence that has not ended yet.
			break
		}
		if sequence[end] == 'm' && isSGR(sequence[:end]) {
			r.pen.apply(sequence[:end])
		}
		rest = sequence[end+1:]
	}
	r.unscanned = append(r.unscanned[:0], rest...)
	return string(red)
}

func (c Colour) isRed() bool {
	value := int(c & colourValue)
	if c&^colourValue == trueColour {
		return isRedRGB(value>>16, value>>8&255, value&255)
	}
	return isRedIndex(value)
}

func isRedIndex(index int) bool {
	if cube := index - 16; cube >= 0 && cube < 216 {
		levels := [6]int{0, 95, 135, 175, 215, 255}
		return isRedRGB(levels[cube/36], levels[cube/6%6], levels[cube%6])
	}
	return index == 1 || index == 9
}

// isRedRGB accepts hues from 340° to 10°. That holds the reds of the usual themes, and leaves out orange and pink accents.
func isRedRGB(r, g, b int) bool {
	chroma := r - min(g, b)
	return r >= 128 && 3*chroma >= r && 6*(g-b) <= chroma && 3*(b-g) <= chroma
}
