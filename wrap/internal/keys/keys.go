// Package keys cuts the bytes that a terminal sends into keys, and drops its replies to queries.
package keys

import (
	"bytes"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Kind is what a key does in most programs.
type Kind uint8

// The kinds of key.
const (
	Text Kind = iota // a character, typed or pasted
	Enter
	Backspace
	Escape
	Interrupt // Ctrl-C
	EraseLine // Ctrl-U
	Suspend   // Ctrl-Z
	Arrow
	Shortcut // any other key
)

// These kinds type nothing, but they make a program repaint.
const (
	View Kind = Shortcut + 1 + iota // a move of the mouse
	FocusIn
	FocusOut
	ScrollUp
	ScrollDown
	Click
)

// OnlyLooks says that the user typed nothing, and only changed what they see.
func (k Kind) OnlyLooks() bool { return k >= View }

// Key is one key. Char is set for Text.
type Key struct {
	Kind Kind
	Char rune
}

const (
	pasteEnd    = "\x1b[201~"
	maxSequence = 4096
	// maxPasteKeys is how many characters of a paste are passed on.
	maxPasteKeys = 64
	// longestGap is the silence after which the rest of a paste or a sequence is no longer expected.
	longestGap = 1500 * time.Millisecond
)

// Decoder reads one terminal's input. A key may be split between reads.
type Decoder struct {
	// Replied, if set, is given each reply that is a string, such as the terminal's name.
	Replied func(reply []byte)

	held     []byte
	inPaste  bool
	pasted   int
	lastRead time.Time
}

// Read calls press with each key that p completes.
func (d *Decoder) Read(now time.Time, p []byte, press func(Key)) {
	if now.Sub(d.lastRead) > longestGap {
		*d = Decoder{Replied: d.Replied}
	}
	d.lastRead = now
	p = append(d.held, p...)
	for len(p) > 0 {
		n := 0
		if d.inPaste {
			n = d.readPaste(p, press)
		} else {
			n = d.readKey(p, press)
		}
		if n == 0 {
			break
		}
		p = p[n:]
	}
	if d.held = nil; len(p) <= maxSequence {
		d.held = bytes.Clone(p)
	}
}

func (d *Decoder) readPaste(p []byte, press func(Key)) int {
	text, _, ended := bytes.Cut(p, []byte(pasteEnd))
	if start := bytes.LastIndexByte(text, pasteEnd[0]); !ended && start >= 0 && strings.HasPrefix(pasteEnd, string(text[start:])) {
		text = text[:start]
	}
	for _, r := range string(text[:min(len(text), maxPasteKeys)]) {
		if d.pasted++; d.pasted <= maxPasteKeys {
			press(Key{Text, r})
		}
	}
	if ended {
		d.inPaste = false
		return len(text) + len(pasteEnd)
	}
	return len(text)
}

// readKey returns the bytes that it used, or 0 if the key is incomplete.
func (d *Decoder) readKey(p []byte, press func(Key)) int {
	if p[0] != '\x1b' {
		if !utf8.FullRune(p) {
			return 0
		}
		r, size := utf8.DecodeRune(p)
		press(plainKey(r))
		return size
	}
	if len(p) == 1 || p[1] == '\x1b' { // A terminal writes a sequence in one piece.
		press(Key{Kind: Escape})
		return 1
	}
	switch p[1] {
	case '[':
		return d.readCSI(p, press)
	case ']', 'P', '_':
		if len(p) > 2 { // Alone, these are Alt and a key.
			length := stringLength(p)
			if length > 0 && d.Replied != nil {
				d.Replied(p[:length])
			}
			return length
		}
	case 'O':
		if len(p) > 2 {
			press(finalKey(p[2]))
			return 3
		}
	}
	press(Key{Kind: Shortcut})
	return 2
}

func stringLength(p []byte) int {
	end := bytes.IndexAny(p[2:], "\a\x1b\r") + 2
	switch {
	case end < 2 || p[end] == '\x1b' && end+1 == len(p):
		return 0
	case p[end] == '\a':
		return end + 1
	case p[end] == '\x1b' && p[end+1] == '\\':
		return end + 2
	}
	return end
}

func (d *Decoder) readCSI(p []byte, press func(Key)) int {
	end := bytes.IndexFunc(p[2:], func(r rune) bool { return r < ' ' || r >= '@' }) + 2
	if end < 2 {
		return 0
	}
	params, final := string(p[2:end]), p[end]
	switch {
	case final < ' ':
		return end
	case params == "" && final == 'M': // The oldest mouse encoding has three more bytes.
		press(Key{Kind: View})
		return min(end+4, len(p))
	case params == "200" && final == '~':
		d.inPaste, d.pasted = true, 0
	default:
		if pressed, isKey := csiKey(params, final); isKey {
			press(pressed)
		}
	}
	return end + 1
}

func csiKey(params string, final byte) (Key, bool) {
	fields := append(strings.Split(params, ";"), "", "")
	switch {
	case fields[0] == "<0" && final == 'M':
		return Key{Kind: Click}, true
	case fields[0] == "<64", fields[0] == "5" && final == '~':
		return Key{Kind: ScrollUp}, true
	case fields[0] == "<65", fields[0] == "6" && final == '~':
		return Key{Kind: ScrollDown}, true
	case final == 'I':
		return Key{Kind: FocusIn}, true
	case final == 'O':
		return Key{Kind: FocusOut}, true
	case strings.HasPrefix(params, "<"):
		return Key{Kind: View}, true
	case strings.ContainsAny(params, "?>=$"), strings.IndexByte("Rnct", final) >= 0:
		return Key{}, false
	case strings.HasSuffix(fields[1], ":3"): // released
		return Key{}, false
	case final == 'u':
		return modifiedKey(fields[0], fields[1])
	case final == '~' && fields[0] == "27":
		return modifiedKey(fields[2], fields[1])
	}
	return finalKey(final), true
}

// modifiedKey reads the kitty keyboard protocol and xterm's modifyOtherKeys.
func modifiedKey(code, modifiers string) (Key, bool) {
	const (
		shift, control, locks = 1, 4, 64 | 128
		keypadEnter           = 57414
		firstModifier         = 57441
		lastModifier          = 57454
	)
	code, _, _ = strings.Cut(code, ":")
	modifiers, _, _ = strings.Cut(modifiers, ":")
	char, _ := strconv.ParseInt(code, 10, 32)
	held, _ := strconv.Atoi(modifiers)
	switch held = max(held-1, 0) &^ locks; {
	case char >= firstModifier && char <= lastModifier:
		return Key{}, false
	case char == keypadEnter:
		return Key{Kind: Enter}, true
	case held == control && char >= 'a' && char <= 'z':
		return plainKey(rune(char - 'a' + 1)), true
	case held == 0, held == shift && char >= ' ':
		return plainKey(rune(char)), true
	}
	return Key{Kind: Shortcut}, true
}

func finalKey(final byte) Key {
	if final >= 'A' && final <= 'D' {
		return Key{Kind: Arrow}
	}
	return Key{Kind: Shortcut}
}

func plainKey(r rune) Key {
	switch r {
	case '\r', '\n':
		return Key{Kind: Enter}
	case '\x7f', '\b':
		return Key{Kind: Backspace}
	case '\x1b':
		return Key{Kind: Escape}
	case '\x03':
		return Key{Kind: Interrupt}
	case '\x1a':
		return Key{Kind: Suspend}
	case '\x15':
		return Key{Kind: EraseLine}
	}
	if unicode.IsControl(r) {
		return Key{Kind: Shortcut}
	}
	return Key{Text, r}
}
