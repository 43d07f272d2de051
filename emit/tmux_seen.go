package emit

import (
	"slices"
	"strings"
	"time"
)

// markInView marks seen what is in front of a user now, and still is after the delay.
func (t *Tmux) markInView(movedIn string) ([]Info, error) {
	v, err := t.look("")
	if err != nil {
		return nil, err
	}
	first := v.inView(movedIn)
	if len(first) == 0 {
		return nil, nil
	}
	// A long delay must not outlive the server.
	for left := time.Duration(number(v.seenDelay)) * time.Millisecond; left > 0 && !ended(v.pid); left -= time.Second {
		time.Sleep(min(left, time.Second))
	}
	var seen []Info
	err = t.change(func(v *view) {
		for _, e := range v.inView(movedIn) {
			if slices.Contains(first, e) {
				v.pane(e.ID).record.markSeen(e.noted().Episode, true)
				seen = append(seen, e.noted())
			}
		}
	})
	return seen, err
}

// inView lists the unseen entries that are on the screen of a client that has focus.
func (v *view) inView(movedIn string) []entry {
	var entries []entry
	for _, c := range v.clients {
		if !c.has("focused") || c.has("suspended") || c.focusInDoubt() && c.session != movedIn {
			continue
		}
		for _, e := range v.entries(c.session) {
			if e.Visible && e.unseen() && !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// focusInDoubt says that seen is better left to the outer terminal's glue: tmux takes a client
// for focused until it hears otherwise, also in a tab that nobody looks at.
func (c tmuxClient) focusInDoubt() bool {
	name := c.product + " " + c.term
	return !c.blurred && (c.nested() || strings.Contains(name, "kitty") || strings.Contains(name, "wezterm"))
}
