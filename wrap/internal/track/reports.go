package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const fromState = detect.FromState

// reports is what the program has said about itself.
type reports struct {
	// led is the latest report of a source that leads: the screen then starts no turn and, unless clear, ends none.
	led *detect.Report
	// request is a reported wait that nothing has answered yet.
	request    *detect.Report
	reportedAt time.Time
	// repliedAt is the last key that may have answered it.
	repliedAt time.Time
	// tellsFinish says that the program has reported a finish, so that its "idle" is not one.
	tellsFinish bool
}

// Report takes a status report, a hook's event or a state word.
func (t *Tracker) Report(now time.Time, r detect.Report) {
	if t.now = now; t.pause == nil {
		t.takeReport(r)
	} else {
		t.pause.reports = append(t.pause.reports[max(0, len(t.pause.reports)-maxDeferred):], r)
	}
	t.step()
}

func (t *Tracker) takeReport(r detect.Report) {
	repeated := t.led != nil && t.led.Says == r.Says && r.Source == detect.FromStatus
	switch leads := r.Source == detect.FromStatus || r.Source == fromState && !t.options.OwnRules; {
	case r.Source == detect.FromHook && t.led != nil && t.led.Source == detect.FromStatus:
		t.addDetail(r)
		return
	case leads && r.Says == detect.Withdrawn:
		t.led = nil
	case leads:
		t.led = &r
	}
	t.reportedAt, t.request = t.now, nil
	t.tellsFinish = t.tellsFinish || r.Source == detect.FromStatus && r.Says == detect.Done
	switch r.Says {
	case detect.Working:
		t.reportWork(r)
	case detect.Resumed:
		if t.turn != nil {
			t.turn.ending = nil
		}
	case detect.Waiting:
		t.request, t.answered, t.repliedAt = &r, false, time.Time{}
	case detect.Withdrawn:
		if t.turn != nil && t.turn.held != "" && t.turn.ending == nil {
			r.Says = detect.Interrupted // Whoever held the turn has left in the middle of it.
			t.turn.claim(r, t.now)
		}
	case detect.Unreadable:
		t.turn = nil
		t.enter(Status{State: emit.Unknown, Reason: r.Reason})
	default:
		t.reportEnd(r, repeated)
	}
}

// addDetail lets a hook say why a turn that the status reports call failed has stopped.
func (t *Tracker) addDetail(r detect.Report) {
	if r.Says == detect.Limited && t.turn != nil {
		t.turn.claim(r, t.now)
	}
}

func (t *Tracker) reportWork(r detect.Report) {
	if t.turn == nil {
		t.begin(t.now)
	}
	if t.turn.held == "" || t.turn.ending != nil {
		t.turn.heldAt = t.now
	}
	t.turn.held, t.turn.ending = r.Reason, nil
	if r.Source == fromState {
		t.turn.message = r.Message
		if t.status.State == emit.Working {
			t.revise(func(s *Status) { s.Message = r.Message })
		}
	}
}

func (t *Tracker) reportEnd(r detect.Report, repeated bool) {
	inTurn := t.turn != nil && (t.turn.shown || t.turn.held != "" || r.Says != detect.Ready)
	direct := r.Source == fromState || !t.options.OwnRules && r.Source == detect.FromStatus
	switch {
	case inTurn && r.Source == detect.FromHook && r.Says == detect.Ready: // A conversation's start ends no turn.
	case inTurn:
		t.turn.claim(r, t.now)
	case repeated:
		t.revise(func(s *Status) { s.Background = r.Background })
	case r.Says == detect.Ready && t.status.State == "":
		t.enter(Status{State: emit.Idle, Reason: r.Reason})
	case r.Says == detect.Ready:
		if direct && t.status.State != emit.Limited && t.now.Sub(t.user.viewAt) >= echo {
			t.enter(Status{State: emit.Idle, Reason: r.Reason})
		}
	case direct || r.Says == detect.Limited || r.Says == detect.Error && t.status.State != emit.Error && t.status.State != emit.Limited:
		t.begin(t.now)
		t.turn.claim(r, t.now)
	}
}
