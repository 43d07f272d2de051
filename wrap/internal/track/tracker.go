// Package track turns evidence, keys and a clock into changes of state. It does no I/O and reads no clock.
package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const (
	// flash is the longest that a busy sign shows with no turn behind it.
	flash = 300 * time.Millisecond
	// glimpse keeps a half-drawn screen from counting as a dialog.
	glimpse = 120 * time.Millisecond
	// echo is how long a program takes to repaint after the user has done something.
	echo = 500 * time.Millisecond
	// keyWindow is how soon after a key its effect, such as an interrupt or a menu, must show.
	keyWindow    = 1500 * time.Millisecond
	submitWindow = 3 * time.Second
	// windDown is how long an interrupted agent may take to stop its tool.
	windDown = 4 * time.Second
	// startUp is the longest that a program which never stops drawing goes without a state.
	startUp = 3 * time.Second
)

// Options are fixed for a tracker's life.
type Options struct {
	// Settle is how long positive evidence of a turn's end must hold; Quiet, how long silence alone must.
	Settle, Quiet time.Duration
	// OwnRules says that the program has rules of its own, against which its reports are weighed.
	OwnRules bool
}

// Status is a state with its detail and its reason.
type Status struct {
	State emit.State
	// Reason is a code, such as a rule's id. Quote is the screen text behind it, which must reach no log.
	Reason, Quote string
	Episode       int
	// At is when this status was reached; Since, when its episode began.
	At, Since, Until time.Time
	Worked           time.Duration
	Message          string
	Kind             detect.Kind
	Background       int
	Fresh            bool
}

// Tracker follows one program.
type Tracker struct {
	options Options
	changed func(Status)
	now     time.Time
	wake    time.Time

	status   Status
	episodes int
	hadTurn  bool

	view
	reports
	user  user
	turn  *turn
	limit limit
	pause *pause
	// menu says that the dialog on screen is the user's own; answered, that a key went to the agent's.
	menu, answered bool
}

// New returns a tracker that calls changed with each new state, and with each new detail of one.
func New(options Options, changed func(Status)) *Tracker {
	return &Tracker{options: options, changed: changed}
}

// Status returns the latest status; its State is empty until the program has drawn or reported something.
func (t *Tracker) Status() Status { return t.status }

// Deadline returns when Tick is next needed, or the zero time if only new evidence can change the state.
func (t *Tracker) Deadline() time.Time { return t.wake }

// Tick lets time pass.
func (t *Tracker) Tick(now time.Time) {
	t.now = now
	t.step()
}

// elapsed says whether a span has passed since the latest of some moments, and if not asks for a Tick when it has.
func (t *Tracker) elapsed(span time.Duration, since ...time.Time) bool {
	due := latest(since...).Add(span)
	if !t.now.Before(due) {
		return true
	}
	if t.wake.IsZero() || due.Before(t.wake) {
		t.wake = due
	}
	return false
}

func latest(times ...time.Time) (last time.Time) {
	for _, at := range times {
		if at.After(last) {
			last = at
		}
	}
	return last
}

func (t *Tracker) step() {
	if t.wake = (time.Time{}); t.paused() {
		return
	}
	t.chooseSign()
	t.noteWork()
	if t.stoppedByLimit() || t.asks() {
		return
	}
	if t.turn != nil {
		t.followTurn()
	}
	if t.turn == nil || !t.turn.shown {
		t.rest()
	}
}

// rest handles the time between turns.
func (t *Tracker) rest() {
	switch state := t.status.State; {
	case state == emit.Limited:
		t.followLimit()
	case state == emit.Waiting:
		t.enter(Status{State: emit.Idle, Reason: "dialog-closed"})
	case state == "" && t.screen.Prompt:
		t.enter(Status{State: emit.Idle, Reason: "prompt"})
	case state == "" && t.screen.Drawn && (t.elapsed(echo, t.changedAt) || t.elapsed(startUp, t.drawnAt)):
		t.enter(Status{State: emit.Idle, Reason: "drawn"})
	case state != "" && t.screen.Prompt && t.led == nil && t.options.OwnRules && t.recounted:
		t.revise(func(s *Status) { s.Background = t.screen.Background })
	}
	t.recounted = false
}

// enter moves to a state, as a new episode unless next names one. It does nothing if the state is already held.
func (t *Tracker) enter(next Status) {
	if next.State != t.status.State {
		t.announce(next)
	}
}

func (t *Tracker) announce(next Status) {
	if next.Episode == 0 {
		t.episodes++
		next.Episode, next.Since = t.episodes, t.now
	}
	if next.State == emit.Idle && next.Background == 0 && t.turn == nil {
		next.Background = t.status.Background
	}
	t.hadTurn = t.hadTurn || next.State == emit.Working || next.State.Spec().UntilSeen || next.State == emit.Limited
	next.At, next.Fresh, next.Message = t.now, !t.hadTurn, emit.Line(next.Message, maxMessage)
	t.status = next
	t.changed(next)
}

const maxMessage = 200

// revise announces the same episode again if edit changes its detail.
func (t *Tracker) revise(edit func(*Status)) {
	next := t.status
	edit(&next)
	if next.Message = emit.Line(next.Message, maxMessage); next != t.status {
		next.At = t.now
		t.status = next
		t.changed(next)
	}
}
