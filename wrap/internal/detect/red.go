package detect

import "strings"

const (
	// maxRed is how many bytes of the latest red text are kept.
	maxRed = 2 << 10
	// minRed is the fewest bytes of words that can be a message, and not only a label.
	minRed = 12
	// redSample is how many bytes at each end of an item must have been written in red.
	redSample = 40
)

// redWords holds the letters and digits of the latest text that was written in red.
// The rest is left out, because a program may skip over blanks and frames when it draws.
type redWords string

func (r redWords) with(text string) redWords {
	all := string(r) + onlyWords(text)
	return redWords(all[max(len(all)-maxRed, 0):])
}

// hold says that an item of the transcript was written in red from its beginning to its end.
func (r redWords) hold(item string) bool {
	if len(r) < minRed {
		return false
	}
	words := onlyWords(item)
	sample := min(len(words), redSample)
	return sample >= minRed && strings.Contains(string(r), words[:sample]) && strings.Contains(string(r), words[len(words)-sample:])
}

func onlyWords(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isWordCharacter(r) }), "")
}
