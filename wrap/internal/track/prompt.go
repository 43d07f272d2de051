package track

import "strings"

// Prompt is the beginning of what an Enter has sent to the model.
type Prompt struct {
	Text string
	// WasShown says that the prompt box held it, as it would not hold a password.
	WasShown bool
}

// prompt prefers the box to the keys, which know nothing of completion, history or the cursor.
func (d draft) prompt(v view) Prompt {
	// A blank row comes out as two spaces. What follows it may be the box's own, such as the name of the model.
	box, _, _ := strings.Cut(v.screen.Box, "  ")
	typed := strings.Join(strings.Fields(string(d.text)), " ")
	switch {
	case !v.screen.Prompt, v.inMenu, strings.HasPrefix(typed, "!"): // A box shows the ! of a shell command as its own mark.
		return Prompt{}
	case box != "" && strings.HasPrefix(typed, box): // The screen is behind the keys.
		return Prompt{typed, true}
	case strings.HasPrefix(strings.ToLower(box), "[paste") && typed != "":
		return Prompt{typed, true}
	case v.screen.Draft != "", typed != "" && strings.HasPrefix(box, d.start()):
		return Prompt{box, true}
	}
	return Prompt{Text: typed}
}

// LastPrompt returns the latest line that was sent, if it was for the model.
func (t *Tracker) LastPrompt() Prompt { return t.user.sent }

// HasBegun says that the program has been given work, or has started some.
func (t *Tracker) HasBegun() bool {
	return t.user.sent.Text != "" || t.history.HadTurn
}

// HasScrolled says that the user has scrolled back since the last prompt, so the screen may show an earlier turn.
func (t *Tracker) HasScrolled() bool { return t.user.scrolledUpAt.After(t.user.submitAt) }
