package board

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aw/emit/internal/protocol"
)

// branchWidth leaves room in a banner's title for what the agent wants.
const branchWidth = 28

// title says who needs the user, and for what. The Lua and the Python use the same words.
func title(e Entry, isReminder bool) string {
	first, again := "is done", "is done, and not seen"
	switch {
	case e.State == protocol.Waiting && e.Kind == "permission":
		first, again = "needs approval", "still needs approval"
	case e.State == protocol.Waiting && e.Kind == "question":
		first, again = "has a question", "still has a question"
	case e.State == protocol.Waiting:
		first, again = "is waiting for you", "is still waiting for you"
	case e.State == protocol.Error:
		first, again = "failed", "failed, and not seen"
	case e.State == protocol.Limited:
		first = "hit a usage limit"
	}
	name := "shell"
	if e.IsAgent() {
		name = "agent"
	}
	if name = cmp.Or(e.Name, e.Agent, name); e.Branch != "" && e.Branch != name {
		name += " (" + protocol.Line(e.Branch, branchWidth) + ")"
	}
	if name = notAnOption(name); isReminder {
		return name + " " + again
	}
	return name + " " + first
}

// body gives the record's message, and says what the task is and where. host is this machine's name, which goes without saying.
func body(r Record, host string, now time.Time) string {
	parts := []string{r.Message}
	if left := r.Read(now).Countdown; left != "" {
		parts = append(parts, "resets in "+left)
	}
	if r.State == protocol.Done && r.Worked > 0 {
		parts = append(parts, "worked "+span(time.Duration(r.Worked)*time.Second))
	}
	if r.Title != "" {
		parts = append(parts, "“"+r.Title+"”")
	}
	if place := cmp.Or(r.Project, r.folderName()); place != "" {
		parts = append(parts, "in "+place)
	}
	if r.Host != "" && r.Host != host {
		parts = append(parts, "on "+r.Host)
	}
	if r.Session != "" {
		parts = append(parts, "session "+r.Session)
	}
	return notAnOption(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
}

func (r Record) folderName() string {
	folder := strings.TrimRight(r.Cwd, "/")
	return folder[strings.LastIndexByte(folder, '/')+1:]
}

// notAnOption keeps the user's command from taking an argument for an option.
func notAnOption(text string) string {
	if strings.HasPrefix(text, "-") {
		return " " + text
	}
	return text
}
