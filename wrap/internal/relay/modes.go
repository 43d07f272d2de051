package relay

import (
	"bytes"
	"fmt"
	"slices"
)

// privateModes are the DEC modes that disturb a shell if they are left on. The alternate screen, the cursor's
// visibility and synchronized updates have fields of their own.
var privateModes = [...]int{
	1, 5, 7, 66, 69, // cursor keys, reverse video, autowrap, keypad, side margins
	9, 1000, 1001, 1002, 1003, 1005, 1006, 1015, 1016, // the mouse
	1004, 2004, 2031, 2033, 2048, 9001, // reports of focus, pastes, theme, visibility, size and Win32 keys
}

var focusIndex = slices.Index(privateModes[:], 1004)

const (
	autowrap  = 7 // This is the only mode that is on by default.
	maxNumber = 1 << 16
)

// modes is what the agent has changed in the terminal and not changed back. The zero value is nothing.
type modes struct {
	lastingModes
	drawingModes
}

// lastingModes change a few times in an agent's life.
type lastingModes struct {
	// flipped says which of privateModes differ from their default.
	flipped      [len(privateModes)]bool
	altScreen    int // This is the number of the mode that entered it, or 0.
	mainKeyboard keyboardStack
	altKeyboard  keyboardStack
	otherKeys    bool
	keypad       bool
	inserting    bool
	cursorShape  bool
	progress     bool
}

// drawingModes change with every frame, and undoing one that is off does no harm.
type drawingModes struct {
	inFrame, cursorHidden, styled, scrollRegion, linked bool
}

// keyboardStack follows kitty's keyboard protocol, in which each screen has a stack of flags.
type keyboardStack struct {
	pushes  int
	baseSet bool
}

func (m *modes) escape(final byte) {
	switch final {
	case '=', '>':
		m.keypad = final == '='
	case 'c':
		*m = modes{}
	}
}

func (m *modes) osc(body []byte) {
	if state, ok := bytes.CutPrefix(body, []byte("9;4;")); ok {
		m.progress = number(state, 0) != 0
	} else if link, ok := bytes.CutPrefix(body, []byte("8;")); ok {
		m.linked = bytes.IndexByte(link, ';') != len(link)-1
	}
}

func (m *modes) csi(params []byte, final byte) {
	switch {
	case len(bytes.Trim(params, "0123456789:;")) == 0:
		m.numericCSI(params, final)
	case params[0] == '?' && (final == 'h' || final == 'l'):
		for mode := range bytes.SplitSeq(params[1:], []byte{';'}) {
			m.setPrivate(number(mode, 0), final == 'h')
		}
	case final == 'u':
		m.keyboard().apply(params[0], params[1:])
	case final == 'm' && params[0] == '>':
		if resource, level, _ := bytes.Cut(params[1:], []byte{';'}); number(resource, 4) == 4 {
			m.otherKeys = number(level, 0) != 0
		}
	case final == 'q' && params[len(params)-1] == ' ':
		m.cursorShape = number(params, 0) != 0
	}
}

func (m *modes) numericCSI(params []byte, final byte) {
	switch final {
	case 'm':
		m.styled = len(bytes.TrimLeft(params, "0")) > 0
	case 'r':
		m.scrollRegion = len(params) > 0
	case 'h', 'l':
		if string(params) == "4" {
			m.inserting = final == 'h'
		}
	}
}

func (m *modes) setPrivate(mode int, on bool) {
	switch mode {
	case 25:
		m.cursorHidden = !on
	case 2026:
		m.inFrame = on
	case 47, 1047, 1049:
		m.altScreen = 0
		if on {
			m.altScreen = mode
		}
	default:
		if i := slices.Index(privateModes[:], mode); i >= 0 {
			m.flipped[i] = on != (mode == autowrap)
		}
	}
}

func (m *modes) reportsFocus() bool { return m.flipped[focusIndex] }

func (m *modes) keyboard() *keyboardStack {
	if m.altScreen != 0 {
		return &m.altKeyboard
	}
	return &m.mainKeyboard
}

func (k *keyboardStack) apply(operation byte, params []byte) {
	switch {
	case operation == '>':
		k.pushes = min(k.pushes+1, maxNumber)
	case operation == '<':
		k.pushes = max(k.pushes-max(number(params, 1), 1), 0)
	case operation == '=' && k.pushes == 0:
		k.baseSet = number(params, 0) != 0
	}
}

// number reads the digits at the start of p.
func number(p []byte, missing int) int {
	n := 0
	for i, b := range p {
		if b < '0' || b > '9' {
			p = p[:i]
			break
		}
		n = min(n*10+int(b-'0'), maxNumber)
	}
	if len(p) == 0 {
		return missing
	}
	return n
}

// undo returns the sequences that give the terminal its modes back.
func (m modes) undo() []byte {
	var out []byte
	add := func(needed bool, sequence string) {
		if needed {
			out = append(out, sequence...)
		}
	}
	add(m.inFrame, "\x1b[?2026l")
	add(m.scrollRegion, "\x1b7\x1b[r\x1b8") // Resetting the region moves the cursor, so that is saved.
	if m.altScreen != 0 {
		out = fmt.Appendf(m.altKeyboard.undo(out), "\x1b[?%dl", m.altScreen)
	}
	out = m.mainKeyboard.undo(out)
	for i, mode := range privateModes {
		add(m.flipped[i] && mode == autowrap, "\x1b[?7h")
		add(m.flipped[i] && mode != autowrap, fmt.Sprintf("\x1b[?%dl", mode))
	}
	add(m.otherKeys, "\x1b[>4m")
	add(m.keypad, "\x1b>")
	add(m.inserting, "\x1b[4l")
	add(m.cursorShape, "\x1b[0 q")
	add(m.progress, "\x1b]9;4;0\x1b\\")
	add(m.linked, "\x1b]8;;\x1b\\")
	add(m.styled, "\x1b[m")
	add(m.cursorHidden, "\x1b[?25h")
	return out
}

func (k keyboardStack) undo(out []byte) []byte {
	if k.pushes > 0 {
		out = fmt.Appendf(out, "\x1b[<%du", k.pushes)
	}
	if k.baseSet {
		out = append(out, "\x1b[=0u"...)
	}
	return out
}

// undoWithAllDrawing also undoes every drawing mode. It is for the leader, which is not told of those.
func (l lastingModes) undoWithAllDrawing() []byte {
	all := drawingModes{inFrame: true, cursorHidden: true, styled: true, scrollRegion: true, linked: true}
	return append([]byte(abortSequence), modes{l, all}.undo()...)
}
