package board

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"aw/emit/internal/protocol"
)

// stockWords are those of agents' titles that name no task. The Lua and the Python have the same.
const stockWords = "oc code cli github node ready starting working thinking action required"

// stockParts are a path, a flag, and the marks that are not ASCII.
var stockParts = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^| )(~|/|--)[^ ]*|…|π|·`) })

// TabTitle returns what a tab shows for the window title of an agent, which has no status mark any more.
// A title that names only the agent, its folder or a status gives way to the agent's name, its branch or its task.
// One that names the task loses all else.
func (r Record) TabTitle(title string) string {
	if r.isStock(title) {
		if protocol.GivenName(r.Info) != "" || r.Branch != "" {
			return r.Who()
		}
		return cmp.Or(r.Title, title)
	}
	if before, after, found := strings.Cut(title, r.Title); found && r.Title != "" && r.isStock(before+" "+after) {
		return r.Title
	}
	return title
}

func (r Record) isStock(title string) bool {
	known := words(lowerASCII(strings.Join([]string{stockWords, r.Agent, r.Project, r.folderName()}, " ")))
	return !slices.ContainsFunc(words(lowerASCII(stockParts().ReplaceAllString(title, " "))), func(word string) bool {
		return !slices.Contains(known, word)
	})
}

// words and lowerASCII know only ASCII, as Lua does. Any other character is a letter.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, text)
}
