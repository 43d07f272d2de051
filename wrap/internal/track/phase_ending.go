package track

import (
	"time"

	"aw/wrap/internal/detect"
)

// ending is a turn whose end has been reported. The screen gets a moment to agree, or to say more exactly how it ended.
type ending struct {
	turn turn
	end  reportedEnd
	// before is the phase whose state still shows if the turn was never announced, and else nil.
	before phase
}

// reportedEnd is a report that a turn is over, and when the first such report came.
type reportedEnd struct {
	detect.Report
	at time.Time
}

// source is empty if no end was reported.
func (end *reportedEnd) source() detect.Source {
	if end == nil {
		return ""
	}
	return end.Source
}

func (p ending) next(e evidence) step {
	if e.news.line != nil && !p.turn.announced { // The user has moved on from a turn that never showed.
		return move(guessed{turn: e.newTurn(), before: p.before}, Status{})
	}
	end := p.end.after(p.turn, e)
	if end == nil { // A report says that the work goes on.
		return move(p.turn.afterReport(true, e).phase(nil, p.before), Status{})
	}
	p.end = *end
	return first(
		loseTrack(e),
		stopAtLimit(p, end, e),
		ask(p, end, e),
		p.settle(e),
	)
}

func (p ending) settle(e evidence) step {
	settledAt := after(e.options.Settle/2, p.end.at, e.busyAt)
	switch {
	case e.authority == stateWord:
		settledAt = e.now
	case e.authority.statusLeads():
		settledAt = after(e.options.Settle/2, p.end.at)
	case e.busy():
		return p.awaitQueuedPrompt(e)
	}
	if e.reached(settledAt) {
		return finish(p.turn, &p.end, p.end.Reason, p.before, e)
	}
	return e.stay(p, settledAt)
}

// awaitQueuedPrompt goes back to work if the screen stays plainly busy: a queued prompt carries on after the first has ended.
func (p ending) awaitQueuedPrompt(e evidence) step {
	if e.sign.Says != detect.Working || e.sign.MovesWithin != 0 {
		return e.stay(p)
	}
	if at := after(2*overruleTime, p.end.at); !e.reached(at) {
		return e.stay(p, at)
	}
	p.turn.report.reason = ""
	return move(p.turn.phase(nil, p.before), Status{})
}

// hearEnd is the transition to ending.
func hearEnd(t turn, before phase, e evidence) step {
	var none *reportedEnd
	if end := none.after(t, e); end != nil {
		return ending{turn: t, end: *end, before: before}.next(e)
	}
	return step{}
}

// after returns the end that stands after the event, or nil. The receiver may be nil too.
func (end *reportedEnd) after(t turn, e evidence) *reportedEnd {
	report := e.news.report
	switch {
	case report.Says == detect.Working, report.Says == detect.Resumed:
		return nil
	case report.Says == detect.Withdrawn && t.isReported() && end == nil:
		report.Says = detect.Interrupted // Whoever reported the turn has left in the middle of it.
	case !endsTurn(report.Says):
		return end
	case report.Says == detect.Ready && report.Source == detect.FromHook: // A conversation has started.
		return end
	// Until a guessed turn really begins, the program may go on saying that it is idle, or how the last turn ended.
	case (report.Says == detect.Ready || e.news.repeated) && !t.announced && !t.isReported():
		return end
	}
	switch {
	case end == nil:
		return &reportedEnd{report, e.now}
	case severity(report.Says) > severity(end.Says): // "Idle" often follows an error, and must not replace it.
		return &reportedEnd{report, end.at}
	}
	return end
}

func endsTurn(says detect.Says) bool { return says.Outcome() || says == detect.Ready }
