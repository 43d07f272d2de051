package tmux

import (
	"regexp"
	"strings"
)

// guardPrompts keeps a private key from freezing a client of tmux 3.3. At a prompt for one character, that tmux takes any of
// the user-keys for a broken character, and closes the prompt without waking the command that waits for it. All later keys
// queue up behind that command. So the keys that open such a prompt are bound again, with the flag that makes nothing wait.
func (u *update) guardPrompts() {
	if !u.view.isOldest() {
		return
	}
	listing, _ := u.Run("list-keys")
	opensPrompt := regexp.MustCompile(`^(confirm-before|command-prompt -1\w*) `)
	for _, k := range parseKeys(listing) {
		opening := opensPrompt.FindString(k.command)
		rest := k.command[len(opening):]
		// A command that follows the prompt's needs it to wait.
		if opening != "" && !strings.Contains(opening, "-1b") && !strings.HasPrefix(rest, "-b ") && !k.isSequence() {
			u.rebind(&u.commands, k, opening+"-b "+rest)
		}
	}
}

func (k listedKey) isSequence() bool {
	inBraces := regexp.MustCompile(`\{.*\}`)
	return strings.Contains(inBraces.ReplaceAllString(k.command, ""), ` \; `)
}
