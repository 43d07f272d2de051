package deck

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"aw/cmd/internal/styled"
	"aw/wrap"
)

// These are the names of inputs that are not keys.
const (
	pasted     = "paste"
	clicked    = "click"
	focusedIn  = "focus"
	toldFg     = "foreground"
	toldBg     = "background"
	toldAll    = "attributes"
	unknownKey = "unknown"
)

// input is a key, or something else that the terminal has sent.
type input struct {
	// name is a character, or a name such as "up" or "ctrl+a".
	name string
	// text is set for a character and for a paste.
	text string
	// column and line, counted from 0, are those of a click.
	column, line int
	color        styled.Color
	// at is when it was read.
	at time.Time
}

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	// maxSequence bounds what is kept of a sequence that never ends.
	maxSequence = 4096
	// escapeWait tells the Esc key from the start of a sequence. The rest of a longer one is waited for restWait.
	escapeWait = 100 * time.Millisecond
	restWait   = 1500 * time.Millisecond
)

// keyReader turns bytes into input. A sequence may be split between reads. No part of a paste, or of a reply of the
// terminal's, is ever taken for a key.
type keyReader struct {
	whole, begun, mouse, color *regexp.Regexp
	rest                       string
	// paste is not nil within one.
	paste *strings.Builder
}

func newKeyReader() *keyReader {
	return &keyReader{
		whole: regexp.MustCompile(`^(?s:\x1b\[M...|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P_^X][^\a\x1b]*(\a|\x1b\\)?|\x1bO.|\x1b[^\x1b]|.)`),
		begun: regexp.MustCompile(`^(?s:\x1b(\[M.?.?|\[[0-?]*[ -/]*|O|[\]P_^X][^\a\x1b]*\x1b?)?)$`),
		mouse: regexp.MustCompile(`^\x1b\[<(\d+);(\d+);(\d+)([Mm])$`),
		color: regexp.MustCompile(`^\x1b\]1([01]);rgba?:([[:xdigit:]]{2})\w*/([[:xdigit:]]{2})\w*/([[:xdigit:]]{2})`),
	}
}

func (r *keyReader) read(data string) (inputs []input) {
	for r.rest += data; r.rest != ""; {
		if r.paste != nil {
			text, after, ended := strings.Cut(r.rest, pasteEnd)
			if !ended {
				cut := max(len(r.rest)-len(pasteEnd), 0) // The end may have begun.
				text, after = r.rest[:cut], r.rest[cut:]
			}
			if r.rest = after; r.paste.Len() <= wrap.MaxPrompt {
				r.paste.WriteString(text)
			}
			if !ended {
				break
			}
			inputs, r.paste = append(inputs, input{name: pasted, text: r.paste.String()}), nil
			continue
		}
		if !utf8.FullRuneInString(r.rest) || len(r.rest) <= maxSequence && r.begun.MatchString(r.rest) {
			break
		}
		key := r.whole.FindString(r.rest)
		if r.rest = r.rest[len(key):]; key == pasteStart {
			r.paste = &strings.Builder{}
		} else if in := r.decode(key); in.name != "" {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// patience is how long to wait for the rest of what has begun. It is 0 if nothing has.
func (r *keyReader) patience() time.Duration {
	switch {
	case r.paste == nil && r.rest == "":
		return 0
	case r.paste == nil && r.rest == "\x1b":
		return escapeWait
	}
	return restWait
}

// giveUp is called when no more has come.
func (r *keyReader) giveUp() input {
	in := input{name: unknownKey}
	if r.paste != nil {
		in = input{name: pasted, text: r.paste.String() + r.rest}
	} else if r.rest == "\x1b" {
		in.name = "esc"
	}
	r.rest, r.paste = "", nil
	return in
}

func (r *keyReader) decode(key string) input {
	number := func(digits string, base int) int {
		n, _ := strconv.ParseInt(digits, base, 32)
		return int(n)
	}
	if report := r.mouse.FindStringSubmatch(key); report != nil {
		name := map[string]string{"0M": clicked, "64M": "wheel up", "65M": "wheel down"}[report[1]+report[4]]
		return input{name: name, column: number(report[2], 10) - 1, line: number(report[3], 10) - 1}
	}
	if reply := r.color.FindStringSubmatch(key); reply != nil {
		name := map[string]string{"0": toldFg, "1": toldBg}[reply[1]]
		return input{name: name, color: styled.RGB(number(reply[2], 16), number(reply[3], 16), number(reply[4], 16))}
	}
	if name, found := keyName(strings.Replace(key, "\x1bO", "\x1b[", 1)); found {
		return input{name: name}
	}
	switch char, size := utf8.DecodeRuneInString(key); {
	case strings.HasPrefix(key, "\x1b[?") && strings.HasSuffix(key, "c"):
		return input{name: toldAll}
	case char == '\x1b' && len(key) == 2:
		return input{name: "alt+" + key[1:]}
	case char >= 1 && char <= 26:
		return input{name: "ctrl+" + string('a'+char-1)}
	case unicode.IsControl(char), char == utf8.RuneError && size == 1:
		return input{name: unknownKey}
	}
	return input{name: key, text: key}
}

func keyName(key string) (name string, found bool) {
	name, found = map[string]string{
		"\r": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace", "\x1b": "esc", "\x1b\r": "alt+enter", "\x1b\x7f": "ctrl+w",
		"\x1b[A": "up", "\x1b[B": "down", "\x1b[C": "right", "\x1b[D": "left", "\x1b[Z": "shift+tab", "\x1b[M": "enter",
		"\x1b[H": "home", "\x1b[1~": "home", "\x1b[7~": "home", "\x1b[F": "end", "\x1b[4~": "end", "\x1b[8~": "end",
		"\x1b[3~": "delete", "\x1b[5~": "page up", "\x1b[6~": "page down",
		"\x1b[1;5D": "alt+b", "\x1b[1;3D": "alt+b", "\x1b[1;5C": "alt+f", "\x1b[1;3C": "alt+f",
		"\x1b[I": focusedIn, "\x1b[O": "",
	}[key]
	return name, found
}
