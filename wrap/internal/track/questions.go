package track

import (
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// echoTime is how long a typed character may take to show in the prompt.
const echoTime = time.Second

// Starting says that a line was sent, and that it is too early to tell what comes of it.
func (t *Tracker) Starting() bool {
	_, isAsking := awake(t.phase).(asking)
	open := turnOf(t.phase)
	return open != nil && !open.announced && open.line.hasText && !isAsking
}

// IsSuspended says that the state is being held, because the program is stopped or has yet to repaint.
func (t *Tracker) IsSuspended() bool {
	_, isSuspended := t.phase.(suspended)
	return isSuspended
}

// InDialog says that keys would go to a dialog or a menu, where they could choose something.
func (t *Tracker) InDialog() bool {
	switch t.phase.(type) {
	case asking, suspended:
		return true
	}
	v := t.view
	return t.reports.request.Says != "" || v.sign.isDialog() || v.inMenu || t.options.OwnRules && v.promptIsHidden()
}

// Drafting says that the user has begun a prompt and not sent it.
func (t *Tracker) Drafting(now time.Time) bool {
	draft, screen := t.user.draft, t.view.screen
	if screen.Draft != "" || draft.length > 0 && (!screen.Prompt || now.Sub(t.user.keyAt) < echoTime) {
		return true
	}
	// The cursor may have left the draft, and keys that aw does not follow may have erased it.
	start := strings.TrimSpace(draft.start())
	return start != "" && strings.Contains(screen.Box, start)
}

// Typed returns the beginning of what the user has typed since their last Enter.
func (t *Tracker) Typed() string { return t.user.draft.start() }

// LastKey returns when a key was last pressed.
func (t *Tracker) LastKey() time.Time { return t.user.keyAt }

// JustSubmitted says that the user has just sent a line.
func (t *Tracker) JustSubmitted(now time.Time) bool { return now.Sub(t.user.submitAt) < submitWindow }

// Corroboration returns the rule that matches now, if it says the same as the state.
func (t *Tracker) Corroboration() (rule, text string, agrees bool) {
	sign := t.view.sign
	state := detect.Report{Says: sign.says()}.State()
	if sign.isDialog() {
		state = emit.Waiting
	} else if sign.says().Busy() {
		state = emit.Working
	}
	if sign.Rule == nil || state != t.history.Shown.State {
		return "", "", false
	}
	return sign.ID, sign.Quote, true
}
