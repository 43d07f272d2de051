package control

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxPrompt is the largest prompt, in bytes.
const MaxPrompt = 256 << 10

// CleanPrompt returns the text of a prompt as it is to be sent, or an error if some of it would act as keys.
func CleanPrompt(text string) (string, error) {
	text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\n")
	control := strings.IndexFunc(text, actsAsKey)
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the prompt is empty")
	case len(text) > MaxPrompt:
		return "", fmt.Errorf("the prompt is over %d KiB; put it in a file and name that", MaxPrompt>>10)
	case !utf8.ValidString(text):
		return "", errors.New("the prompt is not UTF-8; convert it")
	case control >= 0:
		r, _ := utf8.DecodeRuneInString(text[control:])
		return "", fmt.Errorf("the prompt holds the control character %q, which would act as a key; remove it", r)
	}
	return text, nil
}

// actsAsKey says that a character is a control character, and not one of those that lay text out.
func actsAsKey(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
