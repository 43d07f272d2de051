package detect

import (
	"strings"
)

// lineBreak stands between the lines of a command, which would otherwise read as the arguments of the first.
const lineBreak = " ↵ "

// Detail ranks how well a message tells what a waiting agent asks for. Hooks store it, so new ranks must keep the numbers.
type Detail uint8

// The ranks, from the vaguest. A subject is the command or the file that an approval is for.
const (
	// Stock words would fit any request.
	Stock Detail = iota
	// Heading is a dialog's question or title.
	Heading
	// Told is a status report's message, in words that no rule knows.
	Told
	// PartShown is as much of the subject as the screen had room for.
	PartShown
	// Flattened is the subject from a status report, which cannot hold line breaks.
	Flattened
	// Shown is the whole subject, put together from the screen's rows.
	Shown
	// Exact is a hook's field, or the words of `aw state`.
	Exact
)

// joinLines makes one line of several, and drops their indents.
func joinLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, lineBreak)
}
