// Package track decides a program's state from its screen, its reports, the user's keys and the time.
// It does no I/O and reads no clock.
//
// The tracker is a state machine, which docs/architecture.md draws. Each event is first noted as a fact: view.go keeps
// the screen, user.go the keys and reports.go the reports. The facts are then frozen as evidence, and the present phase
// says what follows from it. A phase lives in a file named phase_NAME.go, and changes nothing: it only returns a step.
package track

import (
	"time"
	"unicode"

	"aw/wrap/internal/detect"
	"aw/wrap/internal/keys"
)

// Options are fixed for a tracker's life.
type Options struct {
	// Settle is how long a clear sign of a turn's end must hold.
	Settle time.Duration
	// Quiet is how long silence must last to end a turn.
	Quiet time.Duration
	// OwnRules says that the program has rules of its own, and not only the generic ones.
	OwnRules bool
	Keys     detect.Keys
}

// Tracker follows one program.
type Tracker struct {
	options Options
	changed func(Status)
	decoder keys.Decoder

	view    view
	user    user
	reports reports

	phase    phase
	deadline time.Time
	history  History
}

// New returns a tracker that calls changed with each new state, and with each new detail of one.
func New(options Options, changed func(Status)) *Tracker {
	return &Tracker{options: options, changed: changed, phase: starting{}}
}

// Status returns the latest status. Its State is empty until the program has drawn or reported something.
func (t *Tracker) Status() Status { return t.history.Shown }

// Deadline returns when Tick is next needed, or the zero time if only an event can change the state.
func (t *Tracker) Deadline() time.Time { return t.deadline }

// Tick lets time pass.
func (t *Tracker) Tick(now time.Time) { t.run(now, news{}) }

// Screen takes what the rules found in a complete frame.
func (t *Tracker) Screen(now time.Time, screen detect.Evidence) {
	if p, isSuspended := t.phase.(suspended); isSuspended {
		p.screen = &screen
		t.phase = p
		t.Tick(now)
		return
	}
	t.run(now, t.view.noteScreen(now, screen, t.user, turnOf(t.phase)))
}

// Report takes a status report, a hook's event or a state word.
func (t *Tracker) Report(now time.Time, report detect.Report) {
	if p, isSuspended := t.phase.(suspended); isSuspended {
		t.phase = p.withReport(report)
		t.Tick(now)
		return
	}
	t.run(now, t.reports.note(now, report, t.options.OwnRules))
}

// Input takes what the terminal sent to the program.
func (t *Tracker) Input(now time.Time, p []byte) {
	var last news
	t.decoder.Read(now, p, func(key keys.Key) {
		// The second character of a run tells a phase nothing new, and a run can be very long.
		if n := t.press(now, key); n != last {
			last = n
			t.run(now, n)
		}
	})
	t.Tick(now)
}

// press notes a key, which goes to a dialog if one is open and else to the prompt.
func (t *Tracker) press(now time.Time, key keys.Key) news {
	dialog, isAsking := awake(t.phase).(asking)
	switch {
	case key.Kind.OnlyLooks():
		t.view.disturbedAt = now
		t.user.look(now, key, isAsking)
		return news{}
	case key.Kind == keys.Suspend:
		// To some programs Ctrl-Z is only a shortcut, so the phase is held just long enough for Suspend to come.
		t.user.keyAt, t.phase = now, suspend(t.phase, now.Add(keyWindow))
		return news{}
	case isAsking:
		return t.answer(now, key, dialog.since)
	case t.view.showsDialog():
		return t.answer(now, key, t.view.signAt)
	}
	return t.user.edit(now, key, t.view, t.options.Keys)
}

func (t *Tracker) answer(now time.Time, key keys.Key, openedAt time.Time) news {
	meaning := t.options.Keys
	if t.history.Shown.Kind == detect.Question && key.Kind == keys.Text && unicode.IsDigit(key.Char) {
		meaning.Refuse = nil // No option of a question is a refusal.
	}
	n := t.user.answer(now, key, openedAt, meaning)
	// With no rules any key may be the answer. With rules it must choose something, and status reports say so themselves.
	if a := t.authority(); !a.hasOwnRules() || a == ownRules && n.chose {
		t.reports.request.answeredAt = now
	}
	return n
}

// Unsend says that the program did not take the last Enter, so a turn that rests on that key alone is none.
func (t *Tracker) Unsend(now time.Time) { t.run(now, news{unsent: true}) }

// Resized notes that the next repaint is no sign of work.
func (t *Tracker) Resized(now time.Time) { t.view.disturbedAt = now }

// Suspend holds the state until Resume.
func (t *Tracker) Suspend() { t.phase, t.deadline = suspend(t.phase, never), never }

// Resume gives the program time to repaint, and then goes on.
func (t *Tracker) Resume(now time.Time) {
	t.phase = suspend(t.phase, now.Add(keyWindow))
	t.Tick(now)
}

// maxSteps is far more than one event needs. It only keeps a mistake in the phases from spinning for ever.
const maxSteps = 16

// run gives an event to the phase, and follows the steps until a phase stays.
func (t *Tracker) run(now time.Time, n news) {
	for range maxSteps {
		if p, isSuspended := t.phase.(suspended); isSuspended && reached(now, p.until) {
			t.wake(now, p)
		}
		e := t.weigh(now, n)
		s := t.phase.next(e)
		t.take(now, s)
		if !s.moves {
			t.deadline = soonest(now, s.deadline, e.changesAt)
			return
		}
		n = news{}
	}
	t.deadline = never
}

// take enters a step's phase and announces its status.
func (t *Tracker) take(now time.Time, s step) {
	t.phase = s.phase
	if t.history.add(now, s.status) {
		t.changed(t.history.Shown)
	}
}

// wake ends a suspension, and catches up with what came during it.
func (t *Tracker) wake(now time.Time, p suspended) {
	t.phase = p.behind
	t.view.restart(now)
	n := p.keys
	if p.screen != nil {
		n.recounted = t.view.noteScreen(now, *p.screen, t.user, turnOf(t.phase)).recounted
	}
	for i, report := range p.reports {
		// A program withdraws its status when it stops, which does not end its turn.
		if report.Says != detect.Withdrawn || i == len(p.reports)-1 && turnOf(t.phase) == nil {
			heard := t.reports.note(now, report, t.options.OwnRules)
			n.report, n.told, n.repeated = heard.report, heard.told, heard.repeated
			t.run(now, n)
			n = news{}
		}
	}
	t.run(now, n)
}
