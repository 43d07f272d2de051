package track

import (
	"cmp"
	"slices"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const refusedByKey = "key:refusal"

// finish is the transition out of a turn. The end is nil if none was reported, and before is nil if the turn was announced.
func finish(t turn, end *reportedEnd, reason string, before phase, e evidence) step {
	says, status := t.outcome(end, reason, e)
	status.Worked, status.Background = t.timeWorked(end, e), cmp.Or(status.Background, e.screen.Background)
	switch {
	case says == detect.Limited:
		return enterLimit(status, end, e)
	case says == detect.Done, says == detect.Error:
		status.State = emit.State(says)
	case t.announced, end != nil && end.Source == detect.FromState:
		status.State, status.Message = emit.Idle, ""
	default:
		return move(before, Status{}) // It was a wrong guess.
	}
	return move(resting{}, briefed(status, end.source()))
}

// timeWorked leaves out the time that it took to be sure of the end.
func (t turn) timeWorked(end *reportedEnd, e evidence) time.Duration {
	if end != nil {
		return t.clock.at(latest(e.busyAt, e.changedAt, end.at))
	}
	return t.clock.at(latest(e.busyAt, e.changedAt))
}

// outcome says how the turn ended. Anything but Done, Error and Limited is a return to idle.
func (t turn) outcome(end *reportedEnd, reason string, e evidence) (detect.Says, Status) {
	says, status := t.toldOutcome(end, reason, e)
	switch {
	case end != nil && e.authority == stateWord, t.isCertain(says, end):
		return says, status
	case t.wasRefused(end, e):
		status.Reason = refusedByKey
		return detect.Interrupted, status
	case says == detect.Error:
		return says, status
	case t.ranItsCourse(end, e):
		return detect.Done, status
	}
	return detect.Ready, status
}

// toldOutcome returns the worse of what the report and the screen say, or "" if neither says anything.
func (t turn) toldOutcome(end *reportedEnd, reason string, e evidence) (says detect.Says, status Status) {
	if status.Reason = reason; end != nil {
		says, status.Message, status.Background = end.Says, end.Message, end.Background
	}
	// The screen can turn a hook's finish into an error. It can only make a status report's error or "idle" more exact.
	isVague := says == detect.Error || says == detect.Ready
	if end != nil && !e.authority.screenLeads() && (e.authority == stateWord || !isVague) {
		return says, status
	}
	shown := t.outcomeOnScreen(e)
	addsMessage := shown == says && severity(shown) > severity(detect.Done) && status.Message == ""
	if severity(shown) > severity(says) || addsMessage {
		says, status.Reason, status.Quote, status.Message = shown, e.sign.reason(), e.sign.Quote, e.sign.Message
	}
	return says, status
}

// severity ranks the outcomes. Anything else is below them all.
func severity(says detect.Says) int {
	return slices.Index([]detect.Says{detect.Done, detect.Interrupted, detect.Error, detect.Limited}, says)
}

// isCertain says that an outcome stands even if the user has just pressed a key that interrupts.
func (t turn) isCertain(says detect.Says, end *reportedEnd) bool {
	isReported := end != nil && end.Says == says
	switch says {
	case detect.Limited, detect.Interrupted:
		return true
	case detect.Error:
		return isReported
	case detect.Done:
		// After a question, a finish with no work before it follows from a denial.
		if end == nil {
			return t.sawWork || t.line.isPrompt && !t.clock.hasPaused
		}
		return isReported && (t.sawWork || t.isReported() || !t.clock.hasPaused)
	}
	return false
}

// ranItsCourse says that a turn which merely stopped was a whole one.
func (t turn) ranItsCourse(end *reportedEnd, e evidence) bool {
	// "Idle" is no finish, except from a known agent in a release that reports none.
	if end != nil && end.Says == detect.Ready && (e.reports.sendsDone || !e.authority.hasOwnRules()) {
		return false
	}
	promptWasAway := t.announced && t.line.isPrompt && e.screen.LinePrompt && e.promptAt.Sub(t.clock.since) >= minWork
	wasReal := t.line.entered || t.signs.sawPlain || t.isReported()
	longEnough := !t.line.isCommand || t.timeWorked(end, e) >= minCommandWork
	return (t.sawWork || promptWasAway) && wasReal && longEnough
}
