package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
)

const (
	// maxTyped is the longest line that a terminal in line mode takes whole, on macOS.
	maxTyped = 1000
	// maxFolded is the longest placeholder, such as "[Pasted text #1 +90 lines]", that agents show for a long paste.
	maxFolded = 60
	// maxErased bounds the backspaces that take such a paste back.
	maxErased = 1000
	// enoughText is how many bytes of its start identify a text on the screen, where the end may be wrapped or completed.
	enoughText = 12

	// keyboardQuiet is how long the user must have left the keyboard alone.
	keyboardQuiet = 500 * time.Millisecond
	// enterAfter is the gap between the paste and Enter. Agents take an earlier Enter for a part of the paste.
	enterAfter = 300 * time.Millisecond
	// flicker is how long a half-drawn screen can look like something else.
	flicker = 300 * time.Millisecond
	// redrawWithin is how long an agent that has begun to redraw its prompt box may take to finish.
	redrawWithin = 2 * time.Second
	// reactWithin is how long an agent may take to show its prompt box at the start, to read keys, or to act on them.
	reactWithin = 10 * time.Second

	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	backspace  = "\x7f"
)

var errTooLate = control.Error{Kind: context.DeadlineExceeded, Message: "timed out; the prompt was not submitted"}

func refusal(format string, args ...any) error {
	return control.Error{Kind: control.ErrRefused, Message: fmt.Sprintf(format, args...)}
}

// view is what a delivery knows of the agent at one moment.
type view struct {
	engine.Typing
	now      time.Time
	state    emit.State
	reason   string
	starting bool
	ended    bool
	// blind says that the screen is not being read, and that Typing is empty.
	blind bool
	// unread says that keys which aw has sent still wait for the agent.
	unread bool
}

// phase is how far a delivery has come.
type phase int

const (
	// held waits for the agent to be able to take text, and then pastes it.
	held phase = iota
	// pasted waits for the text to show, and then presses Enter.
	pasted
	// entered waits for the agent to take the prompt.
	entered
)

// delivery gets one prompt into an agent. Until Enter is pressed, any failure means that nothing was submitted.
type delivery struct {
	text string
	// ownTurn and whenFree are as in a control.Prompt.
	ownTurn, whenFree bool
	// deadline is zero if there is none.
	deadline  time.Time
	cancelled bool

	phase phase
	// before is the view in which the keys that began this phase were sent.
	before view
	// boxed says that the text went into a prompt box, where it can be followed.
	boxed bool
	// waitingFor is the obstacle of the last step, and since is when it first stood.
	waitingFor string
	since      time.Time
}

// obstacle is why a delivery cannot go on yet. The zero obstacle is none.
type obstacle struct {
	// what identifies it from step to step. With a patience, it is also the message of the refusal.
	what string
	// patience is how long it may last. When that is up, the delivery goes on if it is a pause, and is refused if not.
	patience time.Duration
	pause    bool
}

// leftBox names the pause in which a prompt that has left the box must stay away.
const leftBox = "the text has left the box"

// forever is the patience for an obstacle that only a time-out ends.
const forever = time.Duration(1<<63 - 1)

// step does what can be done now, and says whether the agent has taken the prompt. An error ends the delivery.
func (d *delivery) step(r *run) (taken bool, err error) {
	if d.phase == entered {
		return d.confirm(r, r.look(false))
	}
	v := r.look(false)
	waits, err := d.wait(v)
	if !waits && err == nil { // Keys go by the screen as it is now, not as it was last read.
		if v = r.look(true); v.Stale {
			return false, nil
		}
		waits, err = d.wait(v)
	}
	switch {
	case err != nil && d.phase == pasted:
		return false, d.withdraw(r, r.look(true), err)
	case err != nil || waits:
		return false, err
	case d.phase == held:
		return false, d.paste(r, v)
	}
	if err := d.send(r, v, "\r"); err != nil {
		return false, err
	}
	r.expectTurn(d.text)
	return false, nil
}

// wait says whether the next keys have to wait, or with an error that they must never be sent.
func (d *delivery) wait(v view) (bool, error) {
	next, needed := d.obstacleToPaste(v), d.enterDelay()
	if d.phase == pasted {
		next, needed = d.obstacleToEnter(v), 0
	}
	late := d.cancelled || !d.deadline.IsZero() && !v.now.Add(needed).Before(d.deadline)
	outlasted := d.outlasts(v, next)
	switch {
	case v.ended:
		return false, control.ErrExited
	case next.what != "" && !next.pause && (outlasted || late && d.phase == held && next.patience != forever):
		return false, refusal("%s", next.what)
	case late:
		return false, errTooLate
	}
	return next.what != "" && !outlasted, nil
}

// outlasts notes the obstacle of this step, and says whether it has stood for all of its patience.
func (d *delivery) outlasts(v view, o obstacle) bool {
	if o.what != d.waitingFor {
		d.waitingFor, d.since = o.what, v.now
	}
	return v.now.Sub(d.since) >= o.patience
}

func (d *delivery) obstacleToPaste(v view) obstacle {
	// A program with a bare prompt line reads nothing while it works, and would take the text for the answer to its next question.
	queues := v.PromptShown || v.TakesPastes
	switch {
	case v.blind:
		return obstacle{what: "aw cannot see its screen just now"}
	case v.starting, v.state == emit.Working && (d.ownTurn || !queues), v.state == emit.Unknown && d.ownTurn:
		return obstacle{what: "its turn", patience: forever}
	case d.whenFree && (v.InDialog || v.Drafting || v.state == emit.Limited):
		return obstacle{what: "the user, or its limit", patience: forever}
	case v.InDialog:
		return obstacle{what: "it is waiting in a dialog or a menu, where text could approve something; answer it first", patience: flicker}
	case v.Drafting:
		return obstacle{what: "a draft is being typed into it; send or clear that first", patience: flicker}
	case v.PromptKnown && !v.PromptShown:
		return obstacle{what: "its prompt box is not on the screen, and aw does not know what is; look with aw read", patience: reactWithin}
	case v.unread:
		return obstacle{what: "it does not read what it is sent", patience: reactWithin}
	case v.now.Sub(v.LastKey) < keyboardQuiet:
		return obstacle{what: "the user's keys", patience: forever}
	}
	return obstacle{}
}

func (d *delivery) obstacleToEnter(v view) obstacle {
	switch {
	case v.blind:
		return obstacle{what: "aw cannot see its screen just now"}
	case d.keyPressed(v):
		return obstacle{what: "a key was pressed as the prompt was pasted"}
	case v.InDialog, d.boxed && !v.PromptShown:
		return obstacle{what: "a dialog or another screen opened as the prompt was pasted", patience: redrawWithin}
	case v.unread:
		return obstacle{what: "it does not read what it is sent", patience: reactWithin}
	case d.boxed && v.Box == d.before.Box && v.Draft == d.before.Draft:
		return obstacle{what: "the text did not show in its prompt box", patience: reactWithin}
	}
	return obstacle{what: "the gap before Enter", patience: d.enterDelay(), pause: true}
}

// enterDelay grows with the text, which the agent may still be taking in.
func (d *delivery) enterDelay() time.Duration {
	return enterAfter + time.Duration(len(d.text))*5*time.Microsecond
}

func (d *delivery) keyPressed(v view) bool { return v.LastKey.After(d.before.now) }

func (d *delivery) paste(r *run, v view) error {
	if d.boxed = v.Boxed; (v.Boxed || v.PromptKnown) && opensCompletion(d.text) {
		d.text += " "
	}
	switch {
	case v.TakesPastes:
		return d.send(r, v, pasteStart+strings.ReplaceAll(d.text, "\n", "\r")+pasteEnd)
	case len(d.text) > maxTyped || strings.ContainsAny(d.text, "\n\t"):
		return refusal("it does not take pastes, so a prompt must be one line of up to %d bytes, with no tab", maxTyped)
	}
	return d.send(r, v, d.text)
}

// opensCompletion says that Enter after this text would not submit it: after a word such as @README.md it picks
// from a list, and after a backslash it starts a new line. A space ends both. A lone /command is meant to be picked.
func opensCompletion(text string) bool {
	last := text[strings.LastIndexAny(text, " \t\n")+1:]
	if last == "" || last == text && last[0] == '/' {
		return false
	}
	return strings.ContainsAny(last[:1], "$#:/~") || strings.Contains(last, "@") || strings.HasSuffix(last, `\`)
}

// send begins the next phase.
func (d *delivery) send(r *run, v view, keys string) error {
	if err := r.send(keys); err != nil {
		return refusal("%v", err)
	}
	d.phase, d.before, d.waitingFor = d.phase+1, v, ""
	return nil
}

// confirm looks for proof that the agent has taken the prompt. A deadline no longer ends it, since only
// an Enter that the agent has not read can be taken back.
func (d *delivery) confirm(r *run, v view) (taken bool, err error) {
	waited := v.now.Sub(d.before.now)
	late := (d.cancelled || !d.deadline.IsZero() && v.now.After(d.deadline)) && waited > flicker
	switch {
	case v.unread && v.ended:
		return false, control.ErrExited
	case v.unread && late && r.relay.DiscardUnread():
		return false, d.withdraw(r, v, errTooLate)
	case v.unread && waited >= reactWithin && r.relay.DiscardUnread():
		return false, d.withdraw(r, v, refusal("it does not read what it is sent"))
	case v.unread:
	case !d.boxed, v.ended, d.turnHasBegun(v):
		return true, nil
	case v.blind:
	case d.hasLeftBox(r, v):
		// A redraw can empty the box for a moment, and an agent that turns a prompt down puts it back.
		return d.outlasts(v, obstacle{what: leftBox, patience: flicker}), nil
	case !v.PromptShown:
		d.waitingFor = ""
	case v.Box != d.before.Box || v.Draft != d.before.Draft:
		if d.outlasts(v, obstacle{what: "box: " + v.Box, patience: redrawWithin}) {
			return false, d.withdraw(r, v, refusal("it took the Enter for something else, such as a completion"))
		}
	default:
		d.waitingFor = ""
	}
	if waited >= reactWithin {
		return false, errors.New("it has not taken the prompt, though Enter was pressed, and may yet; look with aw read")
	}
	return false, nil
}

// turnHasBegun goes by the agent's own signs of work, not by the tracker's guess from the Enter.
// Mere output counts only once the box has gone, since drawing the box is output too.
func (d *delivery) turnHasBegun(v view) bool {
	source, _, _ := strings.Cut(v.reason, ":")
	return v.state == emit.Working && d.before.state != emit.Working && source != "key" && (source != "activity" || !v.PromptShown)
}

// hasLeftBox says that the text seems to have been submitted. A command may answer with a screen of its own.
// After any other prompt such a screen may be a question that comes first, unless the prompt stands in the transcript.
func (d *delivery) hasLeftBox(r *run, v view) bool {
	if v.PromptShown {
		return !d.stillInBox(v)
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(d.text), "\n")
	return d.waitingFor == leftBox || !r.engine.ShowsTurnOf(d.text) ||
		slices.ContainsFunc(r.engine.Lines(), func(line string) bool { return strings.Contains(line, startOf(firstLine)) })
}

func startOf(text string) string { return text[:min(len(text), enoughText)] }

// stillInBox prefers the text before the cursor, because an empty box may show any words as its placeholder.
func (d *delivery) stillInBox(v view) bool {
	if d.before.Draft != "" && !d.keyPressed(v) {
		return v.Draft != ""
	}
	return strings.HasPrefix(v.Box, startOf(d.before.Box))
}

// withdraw erases the text, so that a second attempt finds no draft. It leaves it where the user has typed since,
// or where the keys would go to a dialog.
func (d *delivery) withdraw(r *run, v view, cause error) error {
	if v.ended {
		return cause
	}
	if d.phase == entered {
		r.promptedIn, r.turnDueBy = "", time.Time{}
		if d.before.state != emit.Working {
			r.apply(engine.Event{At: v.now, Kind: engine.Unsent})
		}
	}
	erasable := !v.blind && !v.InDialog && !d.keyPressed(v) && (v.PromptShown || !d.boxed)
	// A completion may have added to the text, and a terminal in line mode may erase by the byte.
	count := max(len(d.text), len(v.Draft)+1)
	if d.boxed && len(v.Box) <= maxFolded {
		count = min(count, maxErased)
	}
	if erasable && r.send(strings.Repeat(backspace, count)) == nil {
		return cause
	}
	return fmt.Errorf("%w; the text was left as a draft", cause)
}
