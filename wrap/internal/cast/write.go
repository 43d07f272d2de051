package cast

import (
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"
)

// Writer writes a recording a whole line at a time, so that one that is killed leaves a file that opens.
type Writer struct {
	lines *json.Encoder
	// unfinished holds, by kind, the start of a character whose rest is still to come.
	unfinished map[string]string
}

// NewWriter writes the header.
func NewWriter(out io.Writer, header Header) (*Writer, error) {
	w := &Writer{lines: json.NewEncoder(out), unfinished: map[string]string{}}
	w.lines.SetEscapeHTML(false)
	header.Version = 2
	return w, w.lines.Encode(header)
}

// Write adds an event. JSON cannot hold bytes that are not UTF-8: each becomes U+FFFD or, in input, a "?".
func (w *Writer) Write(event Event) error {
	data := w.unfinished[event.Kind] + event.Data
	whole := wholeCharacters(data)
	if w.unfinished[event.Kind] = data[whole:]; whole == 0 {
		return nil
	}
	if data = data[:whole]; event.Kind == Input && !utf8.ValidString(data) {
		// An old-style mouse report has a fixed length, so the three bytes of U+FFFD would leave some to be read as keys.
		data = strings.ReplaceAll(string([]rune(data)), "\ufffd", "?")
	}
	return w.lines.Encode([]any{float64(event.At.Microseconds()) / 1e6, event.Kind, data})
}

// wholeCharacters returns the length of data without a last character that is cut short.
func wholeCharacters(data string) int {
	for start := len(data) - 1; start >= max(0, len(data)-utf8.UTFMax); start-- {
		if utf8.RuneStart(data[start]) {
			if !utf8.FullRuneInString(data[start:]) {
				return start
			}
			break
		}
	}
	return len(data)
}
