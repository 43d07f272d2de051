package tmux

import "strings"

// Quote makes one word of a tmux command, or of a shell's: the two agree on single quotes.
// A quote in the text goes in double quotes, because zsh's RC_QUOTES would misread the usual backslash.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}
