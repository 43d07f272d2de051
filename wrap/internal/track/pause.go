package track

import (
	"time"

	"aw/wrap/internal/detect"
)

const maxDeferred = 32

// pause covers Ctrl-Z. An agent takes its screen down before it stops and repaints some time after it goes on,
// and neither that nor the silence between says anything about its turn.
type pause struct {
	suspended bool
	until     time.Time
	screen    *detect.Evidence
	reports   []detect.Report
}

// Suspend holds the state until Resume.
func (t *Tracker) Suspend() {
	t.beginPause(time.Time{})
	t.pause.suspended, t.wake = true, time.Time{}
}

// Resume lets the agent repaint, then goes on.
func (t *Tracker) Resume(now time.Time) {
	t.beginPause(now.Add(keyWindow))
	t.pause.suspended = false
	t.Tick(now)
}

func (t *Tracker) beginPause(until time.Time) {
	if t.pause == nil {
		t.pause = &pause{}
	}
	t.pause.until = until
}

// paused ends a pause that is over, with all that came during it.
func (t *Tracker) paused() bool {
	p := t.pause
	if p == nil {
		return false
	}
	if p.suspended || !t.elapsed(0, p.until) {
		return true
	}
	t.pause = nil
	t.changedAt, t.signAt, t.user.viewAt = t.now, t.now, t.now
	if last, moves := t.movedAt[t.sign.Rule]; moves {
		t.movedAt[t.sign.Rule] = motion{last.quote, t.now}
	}
	if p.screen != nil {
		t.takeScreen(*p.screen)
	}
	for i, r := range p.reports {
		if r.Says != detect.Withdrawn || i == len(p.reports)-1 && t.turn == nil {
			t.takeReport(r)
		}
	}
	return false
}
