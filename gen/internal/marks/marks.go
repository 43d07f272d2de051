// Package marks finds and removes the blocks of lines that aw keeps in a user's file.
package marks

import (
	"fmt"
	"slices"
	"strings"
)

// Pair is the two comment lines between which a block stands.
type Pair struct {
	Open, Close string
	// Spacer, if set, is a whole line that may stand above a block in place of a blank one.
	Spacer string
}

// Span is a block's place, from the start of its first line to the start of the line after its last.
type Span struct{ Start, End int }

// Find lists a text's blocks. It goes by lines, so it also serves a file whose syntax is broken.
func (p Pair) Find(text string) ([]Span, error) {
	var spans []Span
	offset := len(text) - len(strings.TrimLeft(text, "\ufeff"))
	start, startLine, number := -1, 0, 0
	for line := range strings.Lines(text[offset:]) {
		number++
		switch mark := strings.TrimSpace(line); {
		case mark == p.Open && start >= 0:
			return nil, unpaired(startLine, p.Close)
		case mark == p.Open:
			start, startLine = offset, number
		case mark == p.Close && start < 0:
			return nil, unpaired(number, p.Open)
		case mark == p.Close:
			spans, start = append(spans, Span{start, offset + len(line)}), -1
		}
		offset += len(line)
	}
	if start >= 0 {
		return nil, unpaired(startLine, p.Close)
	}
	return spans, nil
}

func unpaired(line int, missing string) error {
	return fmt.Errorf("aw's marks do not pair up: the one on line %d lacks its %q; put that back, or delete aw's lines", line, missing)
}

// Cut takes out blocks, each with the one newline that was added above it.
// That newline stays if two of the user's lines would be joined without it.
func (p Pair) Cut(text string, spans []Span) string {
	for _, span := range slices.Backward(spans) {
		head, tail := text[:span.Start], text[span.End:]
		shorter := strings.TrimSuffix(head, Newline(text[span.Start:]))
		if p.Spacer != "" && strings.HasSuffix(head, "\n"+p.Spacer) {
			shorter = strings.TrimSuffix(head, p.Spacer)
		}
		if tail == "" || strings.HasSuffix(shorter, "\n") {
			head = shorter
		}
		text = head + tail
	}
	return text
}

// Newline is the ending of a text's first line.
func Newline(text string) string {
	if line, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}
