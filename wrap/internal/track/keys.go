package track

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type keyKind uint8

const (
	keyText keyKind = iota // a character, typed or pasted
	keyEnter
	keyBackspace
	keyEscape
	keyInterrupt // Ctrl-C
	keyEraseLine // Ctrl-U
	keySuspend   // Ctrl-Z
	keyArrow
	keyShortcut
	keyView // focus and the mouse: this and the rest are not keys, but they make a program repaint
	keyScrollUp
	keyScrollDown
	keyClick
)

type key struct {
	kind keyKind
	char rune
}

const (
	pasteEnd    = "\x1b[201~"
	maxSequence = 4096
	// A paste of any size is told as this many characters.
	maxPasteKeys = 64
)

// keyboard cuts what a terminal sends into keys, and drops its replies to queries.
type keyboard struct {
	held    []byte
	inPaste bool
	pasted  int
}

func (k *keyboard) read(p []byte, press func(key)) {
	p = append(k.held, p...)
	for len(p) > 0 {
		n := 0
		if k.inPaste {
			n = k.readPaste(p, press)
		} else {
			n = k.readKey(p, press)
		}
		if n == 0 {
			break
		}
		p = p[n:]
	}
	if k.held = nil; len(p) <= maxSequence {
		k.held = bytes.Clone(p)
	}
}

func (k *keyboard) readPaste(p []byte, press func(key)) int {
	text, _, ended := bytes.Cut(p, []byte(pasteEnd))
	if start := bytes.LastIndexByte(text, pasteEnd[0]); !ended && start >= 0 && strings.HasPrefix(pasteEnd, string(text[start:])) {
		text = text[:start]
	}
	for _, r := range string(text[:min(len(text), maxPasteKeys)]) {
		if k.pasted++; k.pasted <= maxPasteKeys {
			press(key{keyText, r})
		}
	}
	if ended {
		k.inPaste = false
		return len(text) + len(pasteEnd)
	}
	return len(text)
}

// readKey returns the bytes that it used, or 0 if the key is incomplete.
func (k *keyboard) readKey(p []byte, press func(key)) int {
	if p[0] != '\x1b' {
		if !utf8.FullRune(p) {
			return 0
		}
		r, size := utf8.DecodeRune(p)
		press(plainKey(r))
		return size
	}
	if len(p) == 1 || p[1] == '\x1b' { // A terminal writes a sequence in one piece.
		press(key{kind: keyEscape})
		return 1
	}
	switch p[1] {
	case '[':
		return k.readCSI(p, press)
	case ']', 'P', '_':
		if len(p) > 2 { // Alone, these are Alt and a key.
			return stringLength(p)
		}
	case 'O':
		if len(p) > 2 {
			press(finalKey(p[2]))
			return 3
		}
	}
	press(key{kind: keyShortcut})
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

func (k *keyboard) readCSI(p []byte, press func(key)) int {
	end := bytes.IndexFunc(p[2:], func(r rune) bool { return r < ' ' || r >= '@' }) + 2
	if end < 2 {
		return 0
	}
	params, final := string(p[2:end]), p[end]
	switch {
	case final < ' ':
		return end
	case params == "" && final == 'M': // The oldest mouse encoding has three more bytes.
		press(key{kind: keyView})
		return min(end+4, len(p))
	case params == "200" && final == '~':
		k.inPaste, k.pasted = true, 0
	default:
		if pressed, isKey := csiKey(params, final); isKey {
			press(pressed)
		}
	}
	return end + 1
}

func csiKey(params string, final byte) (key, bool) {
	fields := append(strings.Split(params, ";"), "", "")
	switch {
	case fields[0] == "<0" && final == 'M':
		return key{kind: keyClick}, true
	case fields[0] == "<64", fields[0] == "5" && final == '~':
		return key{kind: keyScrollUp}, true
	case fields[0] == "<65", fields[0] == "6" && final == '~':
		return key{kind: keyScrollDown}, true
	case strings.HasPrefix(params, "<"), final == 'I', final == 'O':
		return key{kind: keyView}, true
	case strings.ContainsAny(params, "?>=$"), strings.IndexByte("Rnct", final) >= 0:
		return key{}, false
	case strings.HasSuffix(fields[1], ":3"): // released
		return key{}, false
	case final == 'u':
		return modifiedKey(fields[0], fields[1])
	case final == '~' && fields[0] == "27":
		return modifiedKey(fields[2], fields[1])
	}
	return finalKey(final), true
}

// modifiedKey reads the kitty keyboard protocol and xterm's modifyOtherKeys.
func modifiedKey(code, modifiers string) (key, bool) {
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
		return key{}, false
	case char == keypadEnter:
		return key{kind: keyEnter}, true
	case held == control && char >= 'a' && char <= 'z':
		return plainKey(rune(char - 'a' + 1)), true
	case held == 0, held == shift && char >= ' ':
		return plainKey(rune(char)), true
	}
	return key{kind: keyShortcut}, true
}

func finalKey(final byte) key {
	if final >= 'A' && final <= 'D' {
		return key{kind: keyArrow}
	}
	return key{kind: keyShortcut}
}

func plainKey(r rune) key {
	switch r {
	case '\r', '\n':
		return key{kind: keyEnter}
	case '\x7f', '\b':
		return key{kind: keyBackspace}
	case '\x1b':
		return key{kind: keyEscape}
	case '\x03':
		return key{kind: keyInterrupt}
	case '\x1a':
		return key{kind: keySuspend}
	case '\x15':
		return key{kind: keyEraseLine}
	}
	if unicode.IsControl(r) {
		return key{kind: keyShortcut}
	}
	return key{keyText, r}
}
