package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// reports is what the program and its hooks have said.
type reports struct {
	// lead is the latest report from a source that is believed over the screen. It is the zero value while there is none.
	lead    detect.Report
	request pendingRequest
	// told is the best message that any report has given the request.
	told     message
	lastAt   time.Time
	hasHooks bool
	// sendsDone says that the program's status reports have told of a finish, so their "idle" is not one.
	sendsDone bool
}

// pendingRequest is a report that the agent waits for the user. Its Says is empty while there is none.
type pendingRequest struct {
	detect.Report
	// since is when it was first reported.
	since time.Time
	// answeredAt is the last key that may have answered it.
	answeredAt time.Time
}

func (r *reports) note(now time.Time, report detect.Report, hasOwnRules bool) news {
	told := r.noteMessage(report)
	r.hasHooks = r.hasHooks || report.Source == detect.FromHook
	if report.Source == detect.FromHook && r.lead.Source == detect.FromStatus {
		// All that a hook can add to status reports is what a request is for, and that a failure was a usage limit.
		if report.Says == detect.Limited {
			return news{report: report}
		}
		return news{told: told}
	}
	isStatus := report.Source == detect.FromStatus
	n := news{report: report, told: told, repeated: isStatus && r.lead.Says == report.Says}
	if isStatus || report.Source == detect.FromState && !hasOwnRules {
		if r.lead = report; report.Says == detect.Withdrawn {
			r.lead = detect.Report{}
		}
	}
	since := earliest(r.request.since, now)
	if r.request = (pendingRequest{}); report.Says == detect.Waiting {
		r.request = pendingRequest{Report: report, since: since}
	}
	r.lastAt, r.sendsDone = now, r.sendsDone || isStatus && report.Says == detect.Done
	return n
}

// noteMessage keeps the best message of a request until a report tells of something else. It returns the report's own.
func (r *reports) noteMessage(report detect.Report) message {
	isStatus := report.Source == detect.FromStatus
	if report.Says != detect.Waiting {
		if saysTheSame := isStatus && report.Says == r.lead.Says; !saysTheSame {
			r.told = message{}
		}
		return message{}
	}
	isAnother := !r.request.answeredAt.IsZero() || isStatus && r.lead.Says == detect.Waiting && report.Message != r.lead.Message
	if isAnother || report.Source == detect.FromState {
		r.told = message{}
	}
	told := message{report.Message, report.Detail}
	r.told = r.told.or(told)
	return told
}

// requestSpan returns from when the reported request is believed, and when it is over although no report says so.
func (e evidence) requestSpan(p phase) (from, until time.Time) {
	request, reportedAt := e.reports.request, e.reports.lastAt
	if request.Says == "" {
		return never, never
	}
	if !request.answeredAt.IsZero() {
		until = after(flashTime, request.answeredAt) // The program gets a moment to say what came of the key.
	}
	dialog, isAsking := p.(asking)
	fromHook := request.Source == detect.FromHook
	dialogCameAndWent := isAsking && e.screen.Prompt && e.promptAt.After(latest(reportedAt, dialog.since))
	openedByUser := fromHook && turnOf(p) == nil && e.user.justOpenedMenu(e.now)
	switch shown := e.history.Shown; {
	case shown.State == emit.Limited && shown.At.After(reportedAt):
		return never, e.now
	case e.reports.lead.Says == detect.Waiting, e.sign.isDialog():
		return e.now, until
	case fromHook && e.sign.says() == detect.Working: // Another hook may have answered for the user.
		return never, earliest(until, after(overruleTime, reportedAt))
	case dialogCameAndWent, openedByUser:
		return never, e.now
	case isAsking, request.Source == detect.FromState:
		return e.now, until
	}
	return after(flashTime, reportedAt), until
}

// reportIsFinal says that nothing weighs the report that has come, so it counts even with no turn before it.
func (e evidence) reportIsFinal() bool {
	source := e.news.report.Source
	return source == detect.FromState || source == detect.FromStatus && e.authority == statusAlone
}
