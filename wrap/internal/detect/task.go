package detect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"aw/emit"
)

const (
	// maxTask is more than is shown of a task.
	maxTask = 100
	// notForTheModel are the first characters of a slash command, a shell command, and a message that the agent sends to itself.
	notForTheModel = "/!<"
	// maxFixedParts bounds what is remembered of a program that keeps changing its title.
	maxFixedParts = 32
)

// titleSeparator parts a title such as "Fix the test | app".
var titleSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` +[|·–—-] +`) })

// TitleRules say where an agent's window title names its task.
type TitleRules struct {
	// Marks matches the status marks at its start.
	Marks Pattern `toml:"marks"`
	// Task matches the rest, if that names a task, which is its group named task.
	Task Pattern `toml:"task"`
	// Ignore matches a part that names no task, such as a status.
	Ignore Pattern `toml:"ignore"`
}

func (t TitleRules) or(other TitleRules) TitleRules {
	return TitleRules{Marks: cmp.Or(t.Marks, other.Marks), Task: cmp.Or(t.Task, other.Task), Ignore: cmp.Or(t.Ignore, other.Ignore)}
}

// Titles finds the task in one program's window titles.
type Titles struct {
	own, generic TitleRules
	// fixed are the parts that the title had before any turn.
	fixed []string
}

// Titles returns a reader of the agent's window titles.
func (r *Reader) Titles() *Titles {
	titles := &Titles{generic: r.generic.Title}
	if r.own != nil {
		titles.own = r.own.Title
	}
	return titles
}

func (t *Titles) unmarked(title string) string {
	title = emit.Line(title, len(title))
	if marks := cmp.Or(t.own.Marks, t.generic.Marks); marks.isSet() {
		title = marks.re().ReplaceAllString(title, "")
	}
	return title
}

// NoteFixed takes a title from before the first turn. Where no rule knows better, what it says then is no task.
func (t *Titles) NoteFixed(title string) {
	for _, part := range titleSeparator().Split(t.unmarked(title), -1) {
		if !t.own.Task.isSet() && len(t.fixed) < maxFixedParts && !slices.Contains(t.fixed, part) {
			t.fixed = append(t.fixed, part)
		}
	}
}

// Task returns the task that a title names, or "". The names are those of the agent and its place, which are no task.
func (t *Titles) Task(title string, names ...string) string {
	if title = t.unmarked(title); t.own.Task.isSet() {
		title = group(t.own.Task, "task", title)
	}
	isNoTask := func(part string) bool {
		return !strings.ContainsFunc(part, unicode.IsLetter) || t.own.Ignore.matches(part) || t.generic.Ignore.matches(part) ||
			slices.Contains(t.fixed, part) || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
	}
	// A task may hold a separator itself, so parts are taken off only at the two ends.
	parts, gaps := titleSeparator().Split(title, -1), titleSeparator().FindAllString(title, -1)
	var task, skipped string
	for i, part := range parts {
		if task != "" {
			skipped += gaps[i-1]
		}
		if !isNoTask(part) {
			task, skipped = task+skipped+part, ""
		} else if task != "" {
			skipped += part
		}
	}
	return task
}

// TaskOf returns the start of a prompt as one line, or "" if it is no prompt for the model.
func TaskOf(prompt string) string {
	prompt = emit.Line(strings.Join(strings.Fields(prompt), " "), maxTask)
	if strings.IndexAny(prompt, notForTheModel) == 0 {
		return ""
	}
	return prompt
}
