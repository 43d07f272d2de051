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
	prompt, reply, folder string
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
	seen, stored := letters(c.Prompt), letters(t.prompt)
	ending := letters(t.reply)
	ending = ending[max(len(ending)-replyLetters, 0):]
	isPrompt := len(seen) > 0 && strings.HasPrefix(string(stored), string(seen[:min(len(seen), promptLetters)]))
	// A short reply may be on any screen by chance, so it cannot outweigh a prompt that differs.
	isShown := len(ending) > 0 && strings.Contains(string(letters(strings.Join(c.Screen, ""))), string(ending)) &&
		(isPrompt || len(seen) == 0 || len(ending) == replyLetters)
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
	isWhole := false
	for line := range backwards(file) {
		switch entry := rules.Read(line); {
		case entry.Says == detect.LineReply && !isWhole:
			parts = append(parts, entry.Text)
		case entry.Says == detect.LinePrompt && detect.TaskOf(entry.Text) != "":
			t.prompt, t.folder, isWhole = entry.Text, entry.Folder, true
		case entry.Says == detect.LinePrompt: // This is a slash command, or the agent's note to itself. It may follow the reply.
			isWhole = isWhole || len(parts) > 0
		case entry.Says == detect.LineStep:
			isWhole = true
		}
		if t.prompt != "" {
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
