package track

import (
	"strings"
	"time"

	"aw/emit"
)

// rememberedChars is enough of a draft to find it on the screen.
const rememberedChars = 6

// user is what the keys have told.
type user struct {
	keyboard
	// start and typed describe the line so far; recalled, that a key may have filled it from history.
	start    []rune
	typed    int
	recalled bool
	// moved says that the user left a dialog's first option.
	moved bool

	keyAt, draftAt, submitAt time.Time
	// openerAt is the last key that may have opened a menu; viewAt, the last repaint that the user caused.
	openerAt, viewAt time.Time
	// scrolledUpAt is zero once the user has scrolled down again.
	scrolledUpAt time.Time
	// refusedAt is the last key that may have interrupted the agent or denied it something; patience, how long
	// after it the work may take to stop.
	refusedAt time.Time
	patience  time.Duration
}

// Input takes what the terminal sent to the program.
func (t *Tracker) Input(now time.Time, p []byte) {
	t.now = now
	t.user.read(p, t.press)
	t.step()
}

// Resized notes that the next repaint is no sign of work.
func (t *Tracker) Resized(now time.Time) { t.user.viewAt = now }

func (t *Tracker) press(k key) {
	u := &t.user
	if k.kind >= keyView {
		t.look(k)
		return
	}
	if u.keyAt = t.now; k.kind == keySuspend {
		t.beginPause(t.now.Add(keyWindow)) // It may be just a shortcut.
		return
	}
	if t.status.State == emit.Waiting || t.sign.isRequest() && !t.menu {
		t.answer(k)
		return
	}
	switch k.kind {
	case keyText:
		if u.typed == 0 {
			u.draftAt = t.now
		}
		if u.typed++; len(u.start) < rememberedChars {
			u.start = append(u.start, k.char)
		}
		t.acknowledge()
	case keyBackspace:
		u.typed = max(u.typed-1, 0)
		u.start = u.start[:min(len(u.start), u.typed)]
	case keyEnter:
		t.submit()
	case keyEscape:
		if !t.menu {
			t.refuse(windDown)
		}
	case keyInterrupt:
		t.refuse(windDown)
		u.forgetLine()
	case keyEraseLine:
		u.forgetLine()
	case keyArrow:
		u.recalled = true
	default:
		u.openerAt = t.now
	}
}

func (t *Tracker) look(k key) {
	u := &t.user
	switch u.viewAt = t.now; {
	case k.kind == keyScrollUp:
		u.scrolledUpAt = t.now
	case k.kind == keyScrollDown:
		u.scrolledUpAt = time.Time{}
	case k.kind == keyClick && t.status.State == emit.Waiting:
		t.refuse(keyWindow) // It may have been on any option.
	}
}

func (t *Tracker) refuse(patience time.Duration) { t.user.refusedAt, t.user.patience = t.now, patience }

func (u *user) forgetLine() { u.start, u.typed, u.recalled = nil, 0, false }

// answer takes a key that went to a dialog.
func (t *Tracker) answer(k key) {
	u := &t.user
	refusal := k.kind == keyEscape || k.kind == keyInterrupt || k.kind == keyEnter && u.moved ||
		k.kind == keyText && strings.ContainsRune("nNdD23456789", k.char)
	if k.kind == keyEscape || k.kind == keyInterrupt {
		t.refuse(windDown)
	} else if refusal {
		t.refuse(keyWindow)
	}
	u.moved = k.kind == keyArrow || u.moved && k.kind != keyEnter || refusal && k.kind == keyText
	chose := k.kind != keyArrow && k.kind != keyShortcut
	t.answered = t.answered || chose
	if t.request != nil && (!t.options.OwnRules || chose && t.led == nil) {
		t.repliedAt = t.now
	}
}

// acknowledge ends a finish or an error that the user is typing under.
func (t *Tracker) acknowledge() {
	if t.status.State.Spec().UntilSeen && (t.options.OwnRules || t.led == nil || t.led.Source != fromState) {
		t.enter(Status{State: emit.Idle, Reason: "key:typed"})
	}
}

func (t *Tracker) submit() {
	u := &t.user
	draft := string(u.start)
	if draft == "" {
		draft = t.screen.Draft
	}
	command, something := strings.HasPrefix(strings.TrimSpace(draft), "/"), u.typed > 0 || u.recalled
	u.forgetLine()
	if u.submitAt = t.now; command {
		u.openerAt = t.now
	}
	t.acknowledge()
	if t.turn != nil && t.turn.shown || !t.screen.Drawn {
		return
	}
	t.begin(t.now)
	t.turn.prompted, t.turn.command = true, command || t.menu
	t.turn.typed = something
	t.turn.sent = something && !t.turn.command && t.screen.Prompt
	t.turn.draft = strings.TrimSpace(draft)
}

// JustSubmitted says that the user has just sent a line.
func (t *Tracker) JustSubmitted(now time.Time) bool { return now.Sub(t.user.submitAt) < submitWindow }
