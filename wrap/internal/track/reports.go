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
	lastAt  time.Time
	// sendsDone says that the program's status reports have told of a finish, so their "idle" is not one.
	sendsDone bool
}

// pendingRequest is a report that the agent waits for the user. Its Says is empty while there is none.
type pendingRequest struct {
	detect.Report
	// answeredAt is the last key that may have answered it.
	answeredAt time.Time
}

func (r *reports) note(now time.Time, report detect.Report, hasOwnRules bool) news {
	if report.Source == detect.FromHook && r.lead.Source == detect.FromStatus {
		// All that a hook can add to status reports is that a failure was a usage limit.
		if report.Says == detect.Limited {
			return news{report: report}
		}
		return news{}
	}
	isStatus := report.Source == detect.FromStatus
	n := news{report: report, repeated: isStatus && r.lead.Says == report.Says}
	if isStatus || report.Source == detect.FromState && !hasOwnRules {
		if r.lead = report; report.Says == detect.Withdrawn {
			r.lead = detect.Report{}
		}
	}
	if r.request = (pendingRequest{}); report.Says == detect.Waiting {
		r.request.Report = report
	}
	r.lastAt, r.sendsDone = now, r.sendsDone || isStatus && report.Says == detect.Done
	return n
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
