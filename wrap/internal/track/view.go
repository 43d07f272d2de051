package track

import (
	"time"

	"aw/wrap/internal/detect"
)

// view is the latest screen, and how long its parts have held.
type view struct {
	screen detect.Evidence
	// sign is the rule that decides now, and signAt when it began to say what it says.
	sign   sign
	signAt time.Time
	// movedAt holds, for each rule that must move, its text and when that last changed.
	movedAt map[*detect.Rule]motion

	drawnAt, changedAt time.Time
	// promptAt is when the prompt last came or went.
	promptAt   time.Time
	promptSeen bool
	// recounted says that the screen's count of background tasks has changed.
	recounted bool
}

type motion struct {
	quote string
	at    time.Time
}

// sign is a match, or with no Rule the lack of one.
type sign struct{ detect.Sign }

func (s sign) says() detect.Says {
	if s.Rule == nil {
		return ""
	}
	return s.Says
}

func (s sign) isRequest() bool { return s.says() == detect.Waiting || s.says() == detect.Dialog }

// isLiveLimit tells a limit that is shown only while it holds from one that the transcript keeps.
func (s sign) isLiveLimit() bool { return s.says() == detect.Limited && !s.In.IsTranscript() }

func (s sign) status() Status {
	return Status{Reason: "screen:" + s.ID, Quote: s.Quote, Message: s.Message, Kind: s.Kind}
}

// Screen takes the evidence of a complete frame.
func (t *Tracker) Screen(now time.Time, e detect.Evidence) {
	if t.now = now; t.pause != nil {
		t.pause.screen = &e
	} else {
		t.takeScreen(e)
	}
	t.step()
}

func (t *Tracker) takeScreen(e detect.Evidence) {
	now := t.now
	if e.Drawn && t.drawnAt.IsZero() {
		t.drawnAt = now
	}
	if e.Prompt != t.screen.Prompt {
		t.promptAt = now
	}
	t.recounted = t.recounted || e.Prompt && e.Background != t.screen.Background
	moved := e.Transcript != t.screen.Transcript
	t.screen, t.promptSeen = e, t.promptSeen || e.Prompt
	t.noteMotion()
	if moved {
		t.changedAt = now
		t.chooseSign()
		t.noteActivity()
	}
}

func (t *Tracker) noteMotion() {
	before := t.movedAt
	t.movedAt = nil
	for _, s := range t.screen.Signs {
		if s.MovesWithin == 0 {
			continue
		}
		last, known := before[s.Rule]
		switch {
		case known && last.quote == s.Quote:
		case !known && s.MustMove, t.turn == nil && t.causedByUser(): // Scrolling only brings old text into view.
			last = motion{quote: s.Quote}
		default:
			last = motion{s.Quote, t.now}
		}
		if t.movedAt == nil {
			t.movedAt = map[*detect.Rule]motion{}
		}
		t.movedAt[s.Rule] = last
	}
}

// causedByUser says that a change of the screen may be no more than the answer to something the user did.
func (t *Tracker) causedByUser() bool {
	u := &t.user
	return t.now.Sub(u.viewAt) < echo || !t.screen.Prompt && t.now.Sub(u.keyAt) < flash
}

func (t *Tracker) chooseSign() {
	var chosen sign
	for _, s := range t.screen.Signs {
		if s.MovesWithin == 0 || !t.elapsed(time.Duration(s.MovesWithin*float64(time.Second)), t.movedAt[s.Rule].at) {
			chosen = sign{s}
			break
		}
	}
	was := t.sign
	if t.sign = chosen; was.says().Busy() && t.turn != nil {
		t.turn.busyAt = t.now
	}
	if chosen.says() == was.says() || chosen.says().Busy() && was.says().Busy() || chosen.isRequest() && was.isRequest() {
		return
	}
	t.signAt = t.now
	// A menu's submenus follow each other with a bare screen between them.
	wasMenu := t.menu
	t.menu = chosen.says() == detect.Menu || t.menu && !t.screen.Prompt && !chosen.says().Busy() ||
		chosen.says() == detect.Dialog && t.userOpened()
	if wasMenu && !t.menu {
		t.user.viewAt = t.now // What it covered comes back into view.
	}
}

// userOpened says that a dialog which appears now follows from a command or a shortcut, with no work between.
func (t *Tracker) userOpened() bool {
	return t.now.Sub(t.user.openerAt) < keyWindow || t.turn != nil && t.turn.command && !t.turn.shown
}

// Corroboration returns the rule that matches now, if it says the same as the state.
func (t *Tracker) Corroboration() (rule, text string, agrees bool) {
	says := t.sign.says()
	if t.sign.isRequest() {
		says = detect.Waiting
	} else if says.Busy() {
		says = detect.Working
	}
	if says == "" || (detect.Report{Says: says}).State() != t.status.State {
		return "", "", false
	}
	return t.sign.ID, t.sign.Quote, true
}
