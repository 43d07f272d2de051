package detect

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Keypress is a key that a rule file names, as the bytes that a terminal sends for it.
// It is a struct because the decoder would fill a string without checking it.
type Keypress struct{ Bytes string }

// UnmarshalText takes one character, the name of a key, or ctrl+ and a letter.
func (k *Keypress) UnmarshalText(text []byte) error {
	name := strings.ToLower(string(text))
	named := map[string]string{
		"enter": "\r", "esc": "\x1b", "tab": "\t", "space": " ", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
	}
	letter, withControl := strings.CutPrefix(name, "ctrl+")
	switch char, size := utf8.DecodeRune(text); {
	case named[name] != "":
		k.Bytes = named[name]
	case withControl && len(letter) == 1 && letter >= "a" && letter <= "z":
		k.Bytes = string(letter[0] - 'a' + 1)
	case size > 0 && size == len(text) && unicode.IsGraphic(char):
		k.Bytes = string(text)
	default:
		return fmt.Errorf("%q is not a key; write one character, ctrl+ and a letter, or one of enter esc tab space up down left right", text)
	}
	return nil
}

func bytesOf(keys []Keypress) string {
	var all strings.Builder
	for _, key := range keys {
		all.WriteString(key.Bytes)
	}
	return all.String()
}
