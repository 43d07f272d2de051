package track

import (
	"time"

	"aw/wrap/internal/detect"
)

// evidence is all that a phase may go by. It is put together once an event.
type evidence struct {
	now     time.Time
	options Options
	news    news

	view
	user      user
	reports   reports
	authority authority
	// request is the reported request that stands now, or nil.
	request *detect.Report
	history History
	// guessing says that a guessed turn is asking the phase before it, and has seen to any new turn, dialog or limit.
	guessing bool

	// changesAt is when the evidence changes by the passing of time alone.
	changesAt time.Time
}

// news is what the present event adds to the facts. The zero value is the passing of time.
type news struct {
	// typed says that a character or Enter went to the prompt.
	typed bool
	// line is what Enter has sent.
	line *line
	// unsent says that the program did not take the last line.
	unsent bool
	// chose says that a key has chosen something in a dialog.
	chose bool
	// moved says that the transcript has changed, and that nothing the user did explains it.
	moved bool
	// recounted says that the screen's count of background tasks has changed.
	recounted bool
	// report is the report that has come. Its Says is empty if none has.
	report detect.Report
	// told is the message of a report that the agent waits, even of a hook's that status reports overrule.
	told message
	// repeated says that a status report says the same as the one before it.
	repeated bool
}

// authority says who is believed about a program's state. A hook never is, by itself: it starts and holds a turn,
// but hooks miss events, so a clear screen corrects them.
type authority uint8

const (
	// With genericRules and ownRules the screen leads.
	genericRules authority = iota
	ownRules
	// Once a program sends status reports, they lead. The screen then starts no turn, and only own rules can end one.
	statusAlone
	statusAndRules
	// A stateWord, from `aw state` or an inner aw, leads for a program with no rules. It holds until the next one.
	stateWord
)

func (a authority) screenLeads() bool { return a == genericRules || a == ownRules }
func (a authority) statusLeads() bool { return a == statusAlone || a == statusAndRules }
func (a authority) hasOwnRules() bool { return a == ownRules || a == statusAndRules }

func (t *Tracker) authority() authority {
	switch source := t.reports.lead.Source; {
	case source == detect.FromState:
		return stateWord
	case source == detect.FromStatus && t.options.OwnRules:
		return statusAndRules
	case source == detect.FromStatus:
		return statusAlone
	case t.options.OwnRules:
		return ownRules
	}
	return genericRules
}

// weigh brings the facts that age up to date, and returns the evidence for one step.
func (t *Tracker) weigh(now time.Time, n news) evidence {
	e := evidence{now: now, options: t.options, news: n}
	if _, isSuspended := t.phase.(suspended); isSuspended {
		return e
	}
	signGoesAt := t.view.chooseSign(now, t.user, turnOf(t.phase))
	e.view, e.user, e.reports, e.authority, e.history = t.view, t.user, t.reports, t.authority(), t.history

	from, until := e.requestSpan(t.phase)
	if request := e.reports.request.Report; e.reached(until) {
		t.reports.request, t.reports.told = pendingRequest{}, message{}
	} else if e.reached(from) {
		e.request = &request
	}
	e.changesAt = soonest(now, signGoesAt, from, until, e.turnShowsAt())
	return e
}

func (e evidence) reached(at time.Time) bool { return reached(e.now, at) }

// busy says that the screen shows work, and that the screen is believed.
func (e evidence) busy() bool { return e.authority.screenLeads() && e.sign.says().Busy() }
