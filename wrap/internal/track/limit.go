package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const limitReset = "limit:reset"

// limit is the latest usage limit. It is kept through retries, until a turn succeeds or its time comes.
type limit struct {
	status Status
	// live says that a sign shows it for as long as it holds; lapsedAt, when its time came.
	live     bool
	lapsedAt time.Time
	// shown is the transcript when it began; zero if it was only reported.
	shown uint64
}

// stoppedByLimit handles a limit that a footer or a dialog shows, perhaps in mid-turn.
func (t *Tracker) stoppedByLimit() bool {
	if !t.sign.isLiveLimit() || t.led != nil && (t.led.Source == fromState || t.led.Says == detect.Working && t.signAt.Before(t.reportedAt)) {
		return false
	}
	lapsed := t.limit.lapsedAt.After(t.signAt) || t.status.Reason == limitReset
	switch {
	case lapsed || t.turn != nil && t.turn.began.After(t.signAt):
		return false
	case t.status.State != emit.Limited && t.elapsed(flash, t.signAt):
		t.enterLimit(t.sign.status(), t.limitText(), t.turn.reportedReset())
		t.turn, t.request = nil, nil
	}
	if t.status.State == emit.Limited {
		t.limit.live = true
		t.followLimit()
	}
	return true
}

func (t *Tracker) limitText() string {
	text := ""
	if t.turn != nil && t.turn.ending != nil {
		text = t.turn.ending.Message
	}
	if t.sign.says() == detect.Limited {
		text = t.sign.Context + "\n" + text
	}
	return text
}

func (u *turn) reportedReset() time.Time {
	if u == nil || u.ending == nil {
		return time.Time{}
	}
	return u.ending.Until
}

func (t *Tracker) enterLimit(next Status, text string, until time.Time) {
	if until.IsZero() {
		until = detect.ResetTime(text, t.now)
	}
	next.State, next.Until = emit.Limited, until
	if last := t.limit.status; last.Episode != 0 && detect.SameLimit(last.Until, until) {
		next.Episode, next.Since, next.Until = last.Episode, last.Since, last.Until
		if t.status.Episode == last.Episode {
			return
		}
	}
	t.announce(next)
	if t.limit = (limit{status: t.status}); t.sign.says() == detect.Limited {
		t.limit.shown = t.screen.Transcript
	}
}

// followLimit ends a limit at its time or, if it has none, when the screen moves on.
func (t *Tracker) followLimit() {
	until := t.status.Until
	movedOn := t.limit.shown != 0 && t.sign.says() != detect.Limited && t.screen.Prompt && !t.screen.Scrolled &&
		(t.limit.live || t.user.submitAt.After(t.status.At)) && t.turn == nil
	switch {
	case !until.IsZero() && t.elapsed(0, until):
		// The past reset time stays in the record: it is what has the glue light the tab.
		t.enter(Status{State: emit.Idle, Reason: limitReset, Episode: t.status.Episode, Since: until, Until: until})
		t.limit = limit{lapsedAt: t.now}
	case until.IsZero() && movedOn && t.elapsed(t.options.Settle, t.signAt):
		t.enter(Status{State: emit.Idle, Reason: "limit:gone"})
	}
}
