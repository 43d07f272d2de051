package gen

import "strings"

// shellQuote makes one word of any text, for sh, bash and zsh. It holds under zsh's RC_QUOTES too.
func shellQuote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}

// fishQuote makes one word of any text, for fish.
func fishQuote(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}
