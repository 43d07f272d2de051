package track

import (
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const (
	// With no busy sign, work is this many changes of the transcript over this long.
	sustainedChanges = 3
	sustained        = 800 * time.Millisecond
	longestBusyLine  = 250 // bytes
	// commandWork is how long a slash command must be busy to count as a turn.
	commandWork = 2 * time.Second
)

// turn runs from a submitted line, or the first sign of work, to its end. Until it is shown it is only a guess.
type turn struct {
	began time.Time
	// prompted says that Enter began it; typed, on some text; sent, at a prompt; command, as a slash command.
	prompted, typed, sent, command bool
	draft                          string
	// opening is the transcript at its start: an outcome on that screen is the previous turn's.
	opening uint64
	shown   bool
	message string

	// worked says that it was seen to work since it began or last waited.
	worked bool
	busyAt time.Time
	// marked says that a busy sign showed; sure, a plain Working one; steady and offScreen, one whose going ends it.
	marked, sure, steady, offScreen bool
	changes                         int
	// mark is the latest busy sign, and markBeforeDraft the one that showed when the user began to type.
	mark, markBeforeDraft *detect.Rule
	// markHeadsText says that the sign is the bullet of a text, which can push it off the screen.
	markHeadsText bool
	// unmarkedChanges are those that came after the busy sign had gone.
	unmarkedChanges int

	// held is the reason of a report that it works; ending, a report that it is over.
	held             string
	heldAt, endingAt time.Time
	ending           *detect.Report

	// resumed is when it began or last stopped waiting, zero while it waits; banked, the work before that.
	resumed time.Time
	banked  time.Duration
	paused  bool
}

func (t *Tracker) begin(at time.Time) {
	t.turn = &turn{began: at, resumed: at, opening: t.screen.Transcript}
}

// claim keeps the gravest of the reports of an end: "idle" often follows an error.
func (u *turn) claim(r detect.Report, now time.Time) {
	if u.ending == nil {
		u.endingAt = now
	}
	if u.ending == nil || gravity(r.Says) > gravity(u.ending.Says) {
		u.ending = &r
	}
}

func gravity(says detect.Says) int {
	return map[detect.Says]int{detect.Done: 1, detect.Interrupted: 2, detect.Error: 3, detect.Limited: 4}[says]
}

// pause notes a wait and returns the work so far. What came before a wait does not make a finish after it.
func (u *turn) pause(now time.Time) time.Duration {
	u.banked = u.workedBy(now)
	u.resumed, u.paused, u.worked, u.changes = time.Time{}, true, false, 0
	if u.ending != nil && u.ending.Says == detect.Done {
		u.ending = nil
	}
	return u.banked
}

// grewUnmarked says that the transcript moves on with no busy sign, whose absence then means nothing.
// One change may be just the last repaint.
func (u *turn) grewUnmarked() bool { return u.unmarkedChanges > 1 }

func (u *turn) workedBy(now time.Time) time.Duration {
	if u.resumed.IsZero() {
		return u.banked
	}
	return u.banked + max(now.Sub(u.resumed), 0)
}

// busy says that the screen shows work, and that no report overrules it.
func (t *Tracker) busy() bool { return t.led == nil && t.sign.says().Busy() }

func (t *Tracker) noteWork() {
	if !t.busy() {
		return
	}
	if t.turn == nil {
		if t.sign.Says != detect.Working || !t.elapsed(flash, t.signAt) {
			return
		}
		t.begin(t.signAt)
	}
	u := t.turn
	u.marked, u.sure = true, u.sure || t.sign.Says == detect.Working && (t.sign.MovesWithin == 0 || u.changes > 0)
	if u.mark = t.sign.Rule; t.user.typed == 0 {
		u.markBeforeDraft = u.mark
	}
	u.markHeadsText = t.sign.In.IsTranscript() && len(t.sign.Quote) > longestBusyLine
	u.steady, u.offScreen = u.steady || t.sign.Steady, u.offScreen || t.sign.Steady && t.sign.In.IsOffScreen()
	u.worked = u.worked || u.paused && t.status.State != emit.Waiting && t.user.refusedAt.Before(t.status.Since.Add(-echo)) ||
		t.elapsed(flash, t.signAt, u.began)
	// A queued prompt carries on after the end of the first has been reported.
	if u.ending != nil && t.sign.Says == detect.Working && t.sign.MovesWithin == 0 && t.elapsed(2*overruled, u.endingAt) {
		u.ending, u.held = nil, ""
	}
}

func (t *Tracker) noteActivity() {
	u := t.turn
	if u == nil || t.causedByUser() || t.status.State == emit.Waiting || t.menu {
		return
	}
	u.changes++
	if u.marked && !t.sign.says().Busy() && t.now.Sub(u.busyAt) > glimpse {
		u.unmarkedChanges++
	}
	needed := sustained
	if u.command {
		needed = commandWork
	}
	started := u.prompted && (u.shown || t.promptWasTaken())
	u.worked = u.worked || t.led == nil && started && u.changes >= sustainedChanges && t.now.Sub(latest(u.began, u.resumed)) >= needed
}

func (t *Tracker) followTurn() {
	u := t.turn
	if u.resumed.IsZero() {
		u.resumed = t.now
	}
	if u.held != "" && u.ending == nil && (t.led == nil || t.led.Says != detect.Done) && t.elapsed(flash, u.heldAt, u.resumed) {
		u.worked = true
	}
	if reason, over := t.turnIsOver(); over {
		t.finish(reason)
		return
	}
	if t.status.State == emit.Unknown && u.shown && !t.busy() && t.changedAt.Before(t.status.Since) {
		return
	}
	if status, works := t.working(); works {
		u.shown, status.State = true, emit.Working
		status.Message, status.Worked = u.message, u.workedBy(t.now)
		t.enter(status)
	}
}

// working says whether the turn is more than a guess, and why.
func (t *Tracker) working() (Status, bool) {
	u := t.turn
	switch {
	case u.ending != nil && !u.shown:
	case u.held != "" && u.ending == nil && (u.worked || u.shown || !u.command):
		return Status{Reason: u.held}, true
	case t.busy() && (u.worked || u.shown || u.sent):
		return Status{Reason: "screen:" + t.sign.ID, Quote: t.sign.Quote}, true
	case u.shown:
		return Status{Reason: "dialog-closed"}, true
	case u.worked:
		return Status{Reason: "activity"}, true
	case u.sent && !u.marked && t.led == nil && !t.sign.says().Outcome() && t.promptWasTaken() && !t.screen.LinePrompt && t.elapsed(echo, u.began):
		return Status{Reason: "key:submit"}, true
	}
	return Status{}, false
}

// promptWasTaken tells an Enter that sent the draft from one that completed a word or began a new line.
func (t *Tracker) promptWasTaken() bool {
	return !t.screen.Prompt || t.screen.Draft == "" || t.turn.draft != "" && !strings.HasPrefix(t.screen.Draft, t.turn.draft)
}
