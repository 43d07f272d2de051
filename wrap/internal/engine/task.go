package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/screen"
	"aw/wrap/internal/track"
)

// echoChars is enough of a prompt to know it on the screen, and so short that no window wraps it.
const echoChars = 12

// task is what is known of the work that the conversation is about.
type task struct {
	titles *detect.Titles
	// window is the latest window title. old is one that is left over from the conversation before.
	window, old string
	// named is the last task that the agent has named itself.
	named string
	// prompt is the first prompt, as the prompt box showed it.
	prompt string
	heard  detect.Heard
	// unseen is a prompt that was typed but not yet drawn. It may be a secret, and counts only once the screen shows it.
	unseen  string
	hadTurn bool
}

// noteScreen is told whether any line has been sent, or any turn has begun.
func (t *task) noteScreen(snapshot screen.Snapshot, hasBegun bool) {
	if snapshot.Title != t.window && !hasBegun {
		t.titles.NoteFixed(snapshot.Title)
	}
	t.window = snapshot.Title
	if t.unseen == "" {
		return
	}
	start := string([]rune(t.unseen)[:min(len([]rune(t.unseen)), echoChars)])
	if slices.ContainsFunc(snapshot.Lines, func(line string) bool { return strings.Contains(line, start) }) {
		t.prompt, t.unseen = t.unseen, ""
	}
}

// noteHook also learns of a conversation that the user has switched to.
func (t *task) noteHook(report detect.Report) {
	heard := t.heard.After(report)
	if t.heard.Session != "" && heard.Session != "" && heard.Session != t.heard.Session {
		t.named, t.prompt, t.unseen = "", "", ""
	}
	t.heard = heard
}

// noteStatus starts afresh with a new conversation, and takes the prompt of its first turn.
func (t *task) noteStatus(status track.Status, sent track.Prompt) {
	if status.Fresh && t.hadTurn {
		*t = task{titles: t.titles, window: t.window, old: t.named}
	}
	if t.hadTurn = !status.Fresh; status.State != emit.Working && status.State != emit.Done || t.prompt != "" {
		return
	}
	if t.unseen = detect.TaskOf(sent.Text); sent.WasShown {
		t.prompt, t.unseen = t.unseen, ""
	}
}

// title needs the rest of a record, because a window title may only name the agent or its place.
func (t *task) title(info emit.Info) string {
	if named := t.titles.Task(t.window, info.Agent, info.Project, info.Branch, path.Base(info.Cwd)); named != t.old {
		t.named, t.old = cmp.Or(named, t.named), ""
	}
	return cmp.Or(t.named, t.heard.Title, t.heard.Prompt, t.prompt)
}
