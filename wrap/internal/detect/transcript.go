package detect

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// What a line of a transcript file can be.
const (
	LinePrompt Says = "prompt"
	LineReply  Says = "reply"
	// LineStep is a tool's call, its result or a failure. Text before it is no part of the last reply.
	LineStep Says = "step"
)

// Transcript says where an agent stores its conversations, as files with a line of JSON for each entry, and how to read them.
type Transcript struct {
	// Files is a pattern for their paths. It may begin with ~, and hold ${NAME} or ${NAME:-DEFAULT}.
	Files string `toml:"files"`
	// Folder is the field that holds the agent's folder or the SHA-256 of that, in a prompt's line or in the first line.
	Folder string           `toml:"folder"`
	Lines  []TranscriptLine `toml:"line"`
}

// TranscriptLine is a rule for lines; the first that fits decides.
type TranscriptLine struct {
	Says Says `toml:"says"`
	// When is as in a HookEvent.
	When map[string]string `toml:"when"`
	// Text lists fields, of which the first that is present holds the words. If none is, the rule does not fit.
	Text []string `toml:"text"`
}

// Entry is a line of a transcript file, as the rules read it.
type Entry struct {
	// Says is empty for a line that does not matter.
	Says         Says
	Text, Folder string
}

// Transcript returns the agent's rules for its files. They name no files if it has none.
func (r *Reader) Transcript() Transcript {
	if r.own == nil {
		return Transcript{}
	}
	return r.own.Transcript
}

// Read takes one line. A damaged one, such as the one that is being written, does not matter.
func (t Transcript) Read(line []byte) Entry {
	var fields any
	_ = json.Unmarshal(line, &fields)
	entry := Entry{Folder: first(fields, t.Folder)}
	for _, rule := range t.Lines {
		if !(HookEvent{When: rule.When}).fits(fields, time.Time{}) {
			continue
		}
		if i := slices.IndexFunc(rule.Text, func(path string) bool { return first(fields, path) != "" }); i >= 0 {
			entry.Text = strings.Join(texts(fields, rule.Text[i]), "\n\n")
		} else if len(rule.Text) > 0 {
			continue
		}
		if rule.Says != hookNothing {
			entry.Says = rule.Says
		}
		break
	}
	return entry
}
