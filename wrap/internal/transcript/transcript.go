// Package transcript finds an agent's last reply in the files in which the agent itself stores its conversations.
//
// No agent tells its terminal which file that is. So of those that were written during the turn, aw takes the one that
// agrees best with what the wrapper has seen.
package transcript

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"aw/wrap/internal/detect"
)

const (
	// These are how many letters of a prompt's start, and of a reply's end, are compared.
	promptLetters = 60
	replyLetters  = 30
	// fewLetters can be anywhere by chance.
	fewLetters = 12
	// endingLines is how many of a reply's last lines are looked for. The screen may show one of them in another way, as with a link.
	endingLines = 8
	// maxFiles bounds how many files are read, the latest first.
	maxFiles = 64
)

// Clues are what the wrapper knows of the turn.
type Clues struct {
	Began  time.Time
	Folder string
	// Prompt is the start of the turn's prompt, or "" if the wrapper has not seen it.
	Prompt string
	Screen []string
}

// turn is the last one in a file.
type turn struct {
	// prompts has the last one of the user's, and whatever has the form of one since.
	prompts       []string
	reply, folder string
}

// LastReply returns the reply of the turn, which is empty if it ended without one. It returns false unless one file is surely the agent's.
func LastReply(rules detect.Transcript, clues Clues) (reply string, found bool) {
	best, isTied := 0, false
	for _, path := range writtenSince(rules.Files, clues.Began) {
		t := lastTurn(rules, path)
		switch score := clues.score(t); {
		case score > best:
			reply, best, isTied = t.reply, score, false
		case score == best && t.reply != reply:
			isTied = true
		}
	}
	return reply, best > 0 && !isTied
}

// score is 0 unless two of the three clues agree.
func (c Clues) score(t turn) (score int) {
	seen := letters(c.Prompt)
	seen = seen[:min(len(seen), promptLetters)]
	// A long prompt may have scrolled in its box, and an agent may store a paste between tags.
	isPrompt := len(seen) > 0 && slices.ContainsFunc(t.prompts, func(prompt string) bool {
		at := strings.Index(string(letters(prompt)), string(seen))
		return at == 0 || at > 0 && len(seen) >= fewLetters
	})
	isShown := c.shows(t.reply, isPrompt || len(seen) == 0)
	isHere := t.folder == c.Folder || t.folder == fmt.Sprintf("%x", sha256.Sum256([]byte(c.Folder)))
	isBelow := strings.HasPrefix(t.folder, c.Folder+"/") // An agent may follow its shell into a subfolder.
	agreed := 0
	for _, clue := range []struct {
		holds  bool
		weight int
	}{{isPrompt, 8}, {isHere, 4}, {isBelow, 1}, {isShown, 2}} {
		if clue.holds {
			agreed, score = agreed+1, score+clue.weight
		}
	}
	if agreed < 2 {
		return 0
	}
	return score
}

// shows says that the end of a reply is on the screen. A very short reply counts only if nothing speaks against it.
func (c Clues) shows(reply string, shortCounts bool) bool {
	screen, lines := string(letters(strings.Join(c.Screen, ""))), strings.Split(strings.TrimSpace(reply), "\n")
	ends := slices.Concat(lines[max(len(lines)-endingLines, 0):], []string{reply[max(len(reply)-16*replyLetters, 0):]})
	for i, text := range ends {
		end := letters(text)
		end = end[max(len(end)-replyLetters, 0):]
		if counts := len(end) == replyLetters || shortCounts && len(end) > 0 && i == len(ends)-1; counts && strings.Contains(screen, string(end)) {
			return true
		}
	}
	return false
}

// letters leaves out all that Markdown and wrapping change.
func letters(text string) []rune {
	return slices.DeleteFunc([]rune(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func writtenSince(pattern string, began time.Time) []string {
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)
	pattern = os.Expand(pattern, func(reference string) string {
		name, standard, _ := strings.Cut(reference, ":-")
		return cmp.Or(literal.Replace(os.Getenv(name)), standard)
	})
	if rest, inHome := strings.CutPrefix(pattern, "~/"); inHome {
		home, _ := os.UserHomeDir()
		pattern = literal.Replace(home) + "/" + rest
	}
	paths, _ := filepath.Glob(pattern) // A bad pattern matches nothing.
	written := map[string]time.Time{}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			written[path] = info.ModTime()
		}
		return written[path].Before(began)
	})
	slices.SortFunc(paths, func(a, b string) int { return written[b].Compare(written[a]) })
	return paths[:min(len(paths), maxFiles)]
}

// lastTurn reads a file from its end, up to the last prompt.
func lastTurn(rules detect.Transcript, path string) (t turn) {
	file, err := os.Open(path)
	if err != nil {
		return t
	}
	defer file.Close()
	var parts []string
	isWhole, isUsers := false, false
	for line := range backwards(file) {
		switch entry := rules.Read(line); {
		case entry.Says == detect.LineReply && !isWhole:
			parts = append(parts, entry.Text)
		case entry.Says == detect.LinePrompt:
			// A slash command, or the agent's note to itself, may follow the reply.
			isUsers = detect.TaskOf(entry.Text) != ""
			t.prompts, t.folder, isWhole = append(t.prompts, entry.Text), cmp.Or(t.folder, entry.Folder), isWhole || len(parts) > 0
		case entry.Says == detect.LineStep:
			isWhole = true
		}
		if isUsers {
			break
		}
	}
	if t.folder == "" {
		t.folder = rules.Read(firstLine(file)).Folder
	}
	slices.Reverse(parts)
	t.reply = strings.Join(slices.Compact(parts), "\n\n") // Some agents write an entry again when they add to it.
	return t
}
