package deck

import (
	"regexp"
	"strconv"
	"strings"
)

type action int

const (
	moveUp action = iota + 1
	moveDown
	pageUp
	pageDown
	toFirst
	toLast
	choose
	click
	suspend
	quit
)

// input is one key, or a click on a line of the screen, counted from 0.
type input struct {
	action action
	line   int
}

// keyReader turns bytes into input. A sequence may be split between reads.
type keyReader struct {
	whole, begun, mouse *regexp.Regexp
	rest                string
}

// maxSequence bounds what is kept of a sequence that never ends.
const maxSequence = 64

func newKeyReader() *keyReader {
	return &keyReader{
		whole: regexp.MustCompile(`^(?s:\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b[^\x1b]|.)`),
		begun: regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*|O)?$`),
		mouse: regexp.MustCompile(`^\x1b\[<(\d+);\d+;(\d+)M$`),
	}
}

func (r *keyReader) read(data string) []input {
	var inputs []input
	for r.rest += data; r.rest != "" && (len(r.rest) > maxSequence || !r.begun.MatchString(r.rest)); {
		key := r.whole.FindString(r.rest)
		r.rest = r.rest[len(key):]
		if in := r.decode(key); in.action != 0 {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// escapePending says that the last byte is the Esc key, unless more follows at once.
func (r *keyReader) escapePending() bool { return r.rest == "\x1b" }

func (r *keyReader) decode(key string) input {
	if report := r.mouse.FindStringSubmatch(key); report != nil {
		line, _ := strconv.Atoi(report[2])
		return input{map[string]action{"0": click, "64": moveUp, "65": moveDown}[report[1]], line - 1}
	}
	switch strings.Replace(key, "\x1bO", "\x1b[", 1) {
	case "k", "\x10", "\x1b[A", "\x1b[Z":
		return input{action: moveUp}
	case "j", "\x0e", "\x1b[B", "\t":
		return input{action: moveDown}
	case "\x1b[5~":
		return input{action: pageUp}
	case "\x1b[6~":
		return input{action: pageDown}
	case "g", "\x1b[H", "\x1b[1~":
		return input{action: toFirst}
	case "G", "\x1b[F", "\x1b[4~":
		return input{action: toLast}
	case "\r", "\n":
		return input{action: choose}
	case "\x1a":
		return input{action: suspend}
	case "q", "\x03", "\x04":
		return input{action: quit}
	}
	return input{}
}
