package setup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const (
	bom = "\ufeff"
	// crSafeBlank stands for a blank line where the host would run a lone CR as a command.
	crSafeBlank = "# Added by aw install.\r\n"
)

// block is one line between two marks, at the end of a file whose comments start with #.
type block struct {
	target string
	// line gives the block's line, given what the block holds now.
	line func(current string) string
	// byHand matches a line of the user's own that does the block's job.
	byHand string
	// fearsCR says that the host would take the CR of a CRLF for a part of the line's last word.
	fearsCR bool
}

// span is a block's place, from the start of its first line to the start of the line after its last.
type span struct{ start, end int }

func (b block) id() string      { return b.target }
func (b block) opening() string { return "# >>> aw " + b.target + " >>>" }
func (b block) closing() string { return "# <<< aw " + b.target + " <<<" }

func (b block) find(text string) ([]span, error) {
	var spans []span
	offset := len(text) - len(strings.TrimPrefix(text, bom))
	start, startLine, number := -1, 0, 0
	for line := range strings.Lines(text[offset:]) {
		number++
		switch mark := strings.TrimSpace(line); {
		case mark == b.opening() && start >= 0:
			return nil, unpaired(startLine, b.closing())
		case mark == b.opening():
			start, startLine = offset, number
		case mark == b.closing() && start < 0:
			return nil, unpaired(number, b.opening())
		case mark == b.closing():
			spans, start = append(spans, span{start, offset + len(line)}), -1
		}
		offset += len(line)
	}
	if start >= 0 {
		return nil, unpaired(startLine, b.closing())
	}
	return spans, nil
}

func unpaired(line int, missing string) error {
	return fmt.Errorf("the mark on line %d lacks its %q; put that back, or delete aw's lines", line, missing)
}

func (b block) render(current, eol string) string {
	line := b.line(current)
	if b.fearsCR && eol == "\r\n" {
		line += " #"
	}
	return b.opening() + eol + line + eol + b.closing() + eol
}

func (b block) add(text string) (string, error) {
	spans, err := b.find(text)
	switch {
	case err != nil:
		return "", err
	case len(spans) > 0:
		text = cut(text, spans[1:])
		current := text[spans[0].start:spans[0].end]
		return text[:spans[0].start] + b.render(current, lastEOL(current)) + text[spans[0].end:], nil
	case b.isByHand(text):
		return text, nil
	case strings.HasSuffix(text, `\`):
		return "", errors.New("it ends in a backslash, which would join aw's first line to yours; end it with a newline")
	case text == "":
		return b.render("", "\n"), nil
	case b.fearsCR && strings.HasSuffix(text, "\r\n"):
		return text + crSafeBlank + b.render("", "\r\n"), nil
	}
	// Exactly one newline goes before the block: it makes a blank line, or ends an unended one.
	eol := lastEOL(text)
	if strings.HasSuffix(text, "\r") {
		eol = "\r\n"
	}
	return text + eol + b.render("", eol), nil
}

func (b block) remove(text string, before *string) (string, error) {
	spans, err := b.find(text)
	without := cut(text, spans)
	// If the blank line above the block has been deleted, cut takes the user's own last newline.
	if len(spans) > 0 && before != nil && *before == without+lastEOL(*before) {
		without = *before
	}
	return without, err
}

// cut takes out blocks, each with the newline that add put before it unless that now parts two of the user's lines.
func cut(text string, spans []span) string {
	for i := len(spans) - 1; i >= 0; i-- {
		head, tail := text[:spans[i].start], text[spans[i].end:]
		shorter := strings.TrimSuffix(head, lastEOL(head))
		if strings.HasSuffix(head, "\n"+crSafeBlank) {
			shorter = strings.TrimSuffix(head, crSafeBlank)
		}
		if tail == "" || strings.HasSuffix(shorter, "\n") {
			head = shorter
		}
		text = head + tail
	}
	return text
}

func (b block) inspect(text string) (bool, error) {
	spans, err := b.find(text)
	if err != nil {
		return true, err
	}
	if len(spans) == 0 {
		return b.isByHand(text), nil
	}
	if fresh, _ := b.add(text); strings.TrimSpace(fresh) != strings.TrimSpace(text) {
		return true, errOutOfDate
	}
	return true, nil
}

func (b block) isByHand(text string) bool {
	return b.byHand != "" && hasLine(text, "#", b.byHand)
}

// hasLine reports a line that matches the pattern before any comment.
func hasLine(text, comment, pattern string) bool {
	wanted := regexp.MustCompile(pattern)
	for line := range strings.Lines(text) {
		if code, _, _ := strings.Cut(line, comment); wanted.MatchString(code) {
			return true
		}
	}
	return false
}

func lastEOL(text string) string {
	if end := strings.LastIndexByte(text, '\n'); end > 0 && text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
