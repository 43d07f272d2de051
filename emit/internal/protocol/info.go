package protocol

import (
	"encoding/json"
	"strings"
	"unicode"
)

// Limits, in characters, that keep an announcement far below MaxValue.
const (
	MaxLabel   = 64
	MaxMessage = 1000
	MaxPath    = 512
)

// Info is the aw_info variable: the detail of one announcement of aw_state.
type Info struct {
	State State  `json:"state"`
	Agent string `json:"agent,omitempty"`
	Name  string `json:"name,omitempty"`
	Host  string `json:"host,omitempty"`
	Cwd   string `json:"cwd,omitempty"`
	// Title is the task that the agent has been given.
	Title string `json:"title,omitempty"`
	// Project is the name of the repository, which is the same from all its worktrees. Branch is what is checked out there.
	Project string `json:"project,omitempty"`
	Branch  string `json:"branch,omitempty"`
	// Episode is an opaque id: announcing one again never lights or notifies again.
	Episode string `json:"episode,omitempty"`
	// Since and Until are Unix seconds: when the episode began, and when a limit resets.
	Since int64 `json:"since,omitempty"`
	Until int64 `json:"until,omitempty"`
	// Worked is the seconds that the turn has spent working.
	Worked  int64  `json:"worked,omitempty"`
	Message string `json:"message,omitempty"`
	// Kind is "permission" or "question" while Waiting.
	Kind string `json:"kind,omitempty"`
	// Background counts tasks that outlive the turn.
	Background int `json:"background,omitempty"`
	// Fresh says that the agent has had no prompt yet.
	Fresh bool `json:"fresh,omitempty"`
	// Ended says that the producer has left; the record shows until it is seen or replaced.
	Ended bool `json:"ended,omitempty"`
}

// Clean returns the record with each text cut to one short line that is safe to draw.
func (i Info) Clean() Info {
	for _, label := range []*string{&i.Agent, &i.Name, &i.Host, &i.Title, &i.Project, &i.Branch, &i.Episode, &i.Kind} {
		*label = Line(*label, MaxLabel)
	}
	i.Cwd = Line(i.Cwd, MaxPath)
	i.Message = Line(i.Message, MaxMessage)
	return i
}

// Announcement returns the variables that announce a record, in the order that readers need.
// A producer that has ended clears aw_state last, which leaves the record behind.
func Announcement(info Info) []Var {
	detail, _ := json.Marshal(info.Clean()) // Strings, numbers and booleans cannot fail.
	vars := []Var{{"aw_info", string(detail)}, {"aw_state", string(info.State)}}
	if info.Ended {
		vars = append(vars, Var{Name: "aw_state"})
	}
	return vars
}

// Line makes untrusted text safe to draw: one line of at most limit characters,
// with no control, bidi or other invisible character.
func Line(text string, limit int) string {
	line := []rune(strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, text)))
	if len(line) > limit {
		line = append(line[:max(limit-1, 0)], '…')
	}
	return string(line)
}
