package setup

import (
	"errors"
	"regexp"
	"strings"

	"aw/gen"
)

const (
	bom = "\ufeff"
	// crSafeBlank stands for a blank line where the reader would run a lone CR as a command.
	crSafeBlank = "# Added by aw install.\r\n"
)

// block is aw's lines between two marks, in a file whose comments start with #.
type block struct {
	target string
	// body gives the lines between the marks, given the block as it is now.
	body func(current string) string
	// earlier, if set, is a body that an earlier release wrote and that still works.
	earlier string
	// byHand matches a line of the user's own that does the block's job.
	byHand string
	// rejectsCR says that the file's reader takes the CR of a CRLF for a part of the line's last word.
	rejectsCR bool
}

func (b block) id() string { return b.target }

func (b block) marks() gen.Marks {
	return gen.Marks{Open: "# >>> aw " + b.target + " >>>", Close: "# <<< aw " + b.target + " <<<", Spacer: crSafeBlank}
}

func (b block) render(current, eol string) string {
	body := b.body(current)
	if b.rejectsCR && eol == "\r\n" {
		body += " #"
	}
	return strings.ReplaceAll(b.marks().Open+"\n"+body+"\n"+b.marks().Close+"\n", "\n", eol)
}

func (b block) add(text string) (string, error) {
	spans, err := b.marks().Find(text)
	switch {
	case err != nil:
		return "", err
	case len(spans) == 0 && b.isByHand(text):
		return text, nil
	case len(spans) == 0:
		return b.appendTo(text)
	}
	text = b.marks().Cut(text, spans[1:])
	head, current, tail := text[:spans[0].Start], text[spans[0].Start:spans[0].End], text[spans[0].End:]
	return head + b.render(current, lastEOL(current)) + tail, nil
}

func (b block) appendTo(text string) (string, error) {
	switch {
	case strings.HasSuffix(text, `\`):
		return "", errors.New("it ends in a backslash, which would join aw's first line to yours; end it with a newline")
	case text == "":
		return b.render("", "\n"), nil
	case b.rejectsCR && strings.HasSuffix(text, "\r\n"):
		return text + crSafeBlank + b.render("", "\r\n"), nil
	}
	// Exactly one newline goes before the block: it makes a blank line, or ends a line that has no end.
	eol := lastEOL(text)
	if strings.HasSuffix(text, "\r") {
		eol = "\r\n"
	}
	return text + eol + b.render("", eol), nil
}

func (b block) remove(text string, before *string) (string, error) {
	spans, err := b.marks().Find(text)
	without := b.marks().Cut(text, spans)
	// If the blank line above the block has been deleted, Cut takes the user's own last newline.
	if len(spans) > 0 && before != nil && *before == without+lastEOL(*before) {
		without = *before
	}
	return without, err
}

func (b block) inspect(text string) (bool, error) {
	spans, err := b.marks().Find(text)
	switch {
	case err != nil:
		return true, err
	case len(spans) == 0:
		return b.isByHand(text), nil
	case b.isCurrentIn(text):
		return true, nil
	}
	if b.body = func(string) string { return b.earlier }; b.earlier != "" && b.isCurrentIn(text) {
		return true, errEarlierForm
	}
	return true, errOutOfDate
}

func (b block) isCurrentIn(text string) bool {
	fresh, _ := b.add(text)
	return strings.TrimSpace(fresh) == strings.TrimSpace(text)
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
