package track

import (
	"strings"
	"time"

	"aw/emit"
)

// Starting says that a line was sent and it is too early to tell what comes of it.
func (t *Tracker) Starting() bool {
	return t.turn != nil && !t.turn.shown && t.turn.typed && t.status.State != emit.Waiting
}

// InDialog says that keys would go to a dialog or a menu, where they could choose something.
func (t *Tracker) InDialog() bool {
	return t.status.State == emit.Waiting || t.request != nil || t.sign.isRequest() || t.menu || t.pause != nil ||
		t.options.OwnRules && t.promptSeen && !t.screen.Prompt
}

// Drafting says that the user has begun a prompt and not sent it.
func (t *Tracker) Drafting(now time.Time) bool {
	u, screen := &t.user, t.screen
	if screen.Draft != "" || u.typed > 0 && (!screen.Prompt || now.Sub(u.keyAt) < time.Second) {
		return true
	}
	// The cursor may have left the draft, and keys that aw does not follow may have erased it.
	start := strings.TrimSpace(string(u.start))
	return start != "" && strings.Contains(screen.Box, start)
}

// LastKey returns when a key was last pressed.
func (t *Tracker) LastKey() time.Time { return t.user.keyAt }
