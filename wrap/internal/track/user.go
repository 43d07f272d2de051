package track

import (
	"cmp"
	"strings"
	"time"

	"aw/wrap/internal/detect"
	"aw/wrap/internal/keys"
)

const (
	// rememberedChars is enough of a draft to know a command, and to name a task.
	rememberedChars = 100
	// startChars is enough to find a draft on the screen, and so short that no window wraps it.
	startChars = 6
)

// user is what the keys have told.
type user struct {
	draft draft
	// sent is the last prompt.
	sent Prompt

	keyAt    time.Time
	submitAt time.Time
	// menuKeyAt is the last command or shortcut, either of which may open a menu.
	menuKeyAt time.Time
	// scrolledUpAt is zero once the user has scrolled down again.
	scrolledUpAt time.Time
	// leftFirstOptionAt is when the user moved off a dialog's first option, which is the one that approves.
	leftFirstOptionAt time.Time
	refusal           refusal
}

// draft is the line that the user is typing.
type draft struct {
	beganAt time.Time
	text    []rune
	length  int
	// recalled says that an arrow key may have filled the line from history.
	recalled bool
}

func (d draft) start() string { return string(d.text[:min(len(d.text), startChars)]) }

// refusal is the last key that may have interrupted the agent or denied it something.
type refusal struct {
	at time.Time
	// stopsBy is the time by which the work must stop for that key to be the cause.
	stopsBy time.Time
}

// line is what an Enter at the prompt has sent. It is the zero value for a turn that began in another way.
type line struct {
	entered bool
	// start is the beginning of its text, as far as that is known.
	start     string
	hasText   bool
	isCommand bool
	// clears says that it is a command that begins a new conversation.
	clears bool
	// isPrompt says that text for the model was sent from a prompt that the rules know.
	isPrompt bool
	// footerWasStill says that no animation ran in the footer before the user typed, so that one which follows is work.
	footerWasStill bool
	// transcript is the screen's at that moment.
	transcript uint64
}

func (u user) justOpenedMenu(now time.Time) bool { return now.Sub(u.menuKeyAt) < keyWindow }

func (u *user) refuse(now time.Time, within time.Duration) { u.refusal = refusal{now, now.Add(within)} }

// edit takes a key that went to the prompt, or to a menu of the user's.
func (u *user) edit(now time.Time, key keys.Key, v view, meaning detect.Keys) news {
	u.keyAt = now
	switch d := &u.draft; key.Kind {
	case keys.Text:
		if d.length++; d.length == 1 {
			d.beganAt = now
		}
		if len(d.text) < rememberedChars {
			d.text = append(d.text, key.Char)
		}
		return news{typed: true}
	case keys.Enter:
		return news{typed: true, line: u.submit(now, v, meaning)}
	case keys.Backspace:
		d.length = max(d.length-1, 0)
		d.text = d.text[:min(len(d.text), d.length)]
	case keys.Escape:
		if !v.inMenu {
			u.refuse(now, stopTime)
		}
	case keys.Interrupt:
		u.refuse(now, stopTime)
		*d = draft{}
	case keys.EraseLine:
		*d = draft{}
	case keys.Arrow:
		d.recalled = true
	default:
		u.menuKeyAt = now
	}
	return news{}
}

// submit returns the line that Enter sends, or nil if the program has yet to draw anything.
func (u *user) submit(now time.Time, v view, meaning detect.Keys) *line {
	start := strings.TrimSpace(cmp.Or(u.draft.start(), v.screen.Draft))
	sent := line{entered: true, start: start, transcript: v.screen.Transcript}
	sent.footerWasStill = v.animatedAt.Before(cmp.Or(u.draft.beganAt, now).Add(-2 * animationTime))
	sent.clears = meaning.BeginsConversation(strings.TrimSpace(string(u.draft.text)))
	sent.hasText = u.draft.length > 0 || u.draft.recalled || v.screen.Draft != ""
	if u.sent = u.draft.prompt(v); meaning.IsCommand(start) {
		u.sent = Prompt{}
	}
	if u.draft, u.submitAt = (draft{}), now; meaning.IsCommand(start) {
		u.menuKeyAt = now
	}
	if !v.screen.Drawn {
		return nil
	}
	sent.isCommand = meaning.IsCommand(start) || v.inMenu
	sent.isPrompt = sent.hasText && !sent.isCommand && v.screen.Prompt
	return &sent
}

// answer takes a key that went to the agent's dialog.
func (u *user) answer(now time.Time, key keys.Key, openedAt time.Time, meaning detect.Keys) news {
	u.keyAt = now
	switch {
	case key.Kind == keys.Arrow:
		u.leftFirstOptionAt = now
		return news{}
	case key.Kind == keys.Shortcut:
		return news{}
	case key.Kind == keys.Enter:
		if !u.leftFirstOptionAt.Before(openedAt) {
			u.refuse(now, keyWindow)
		}
		u.leftFirstOptionAt = time.Time{}
	case key.Kind == keys.Escape, key.Kind == keys.Interrupt, key.Kind == keys.Text && meaning.Refuses(key.Char):
		// The agent may ask for a reason first, so an Enter that follows is a part of the refusal.
		u.refuse(now, keyWindow)
		u.leftFirstOptionAt = now
	}
	return news{chose: true}
}

// look takes a change of focus, a scroll or a click.
func (u *user) look(now time.Time, key keys.Key, inDialog bool) {
	switch {
	case key.Kind == keys.ScrollUp:
		u.scrolledUpAt = now
	case key.Kind == keys.ScrollDown:
		u.scrolledUpAt = time.Time{}
	case key.Kind == keys.Click && inDialog:
		u.refuse(now, keyWindow) // It may have been on any option.
	}
}
