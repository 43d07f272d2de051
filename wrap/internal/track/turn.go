package track

import (
	"strings"
	"time"

	"aw/wrap/internal/detect"
)

const (
	// With no busy sign, work is minChanges changes of the transcript over at least minWork.
	minChanges = 3
	minWork    = 800 * time.Millisecond
	// minCommandWork is how long a command, such as /compact, must be busy to count as a turn.
	minCommandWork = 2 * time.Second
	// longestBusyLine is in bytes. A longer match is a reply that has the same bullet as the busy line.
	longestBusyLine = 250
)

// turn is what has been seen of one turn, from a submitted line or the first sign of work to its end.
// It is a value: its methods return a changed copy.
type turn struct {
	began time.Time
	line  line
	// opening is the transcript when it began. An outcome on that screen is the previous turn's.
	opening   uint64
	announced bool
	// sawWork says that work was proven since the turn began or last waited. Without it there is no "done".
	sawWork bool
	// changes counts the transcript's changes in the same time.
	changes int
	signs   busySigns
	report  reportedWork
	clock   stopwatch
}

// busySigns is what the turn's busy signs were like, which decides what their going means.
type busySigns struct {
	last *detect.Rule
	// beforeDraft is the one that showed when the user began to type.
	beforeDraft *detect.Rule
	// sawPlain says that one was proof of a turn, and not mere motion or an old line that stood still.
	sawPlain bool
	// sawSteady says that one shows throughout a turn, and sawOffScreen that such a one was in the title or the progress bar.
	sawSteady, sawOffScreen bool
	// headsReply says that the last one was the bullet of a reply, which can push it off the screen.
	headsReply bool
	// changesWithout counts the transcript's changes after the sign had gone.
	changesWithout int
}

func (s busySigns) seen() bool { return s.last != nil }

// lagBehind says that the transcript moves on with no busy sign, so that the lack of one means nothing.
// One change may be only the last repaint.
func (s busySigns) lagBehind() bool { return s.changesWithout > 1 }

// reportedWork is a report that the turn runs. Its reason is empty while there is none.
type reportedWork struct {
	reason  string
	since   time.Time
	message string
}

func (t turn) isReported() bool { return t.report.reason != "" }

// stopwatch measures the time worked, which leaves out the time spent waiting for the user.
type stopwatch struct {
	// since is when it last started, and zero while it stands.
	since     time.Time
	earlier   time.Duration
	hasPaused bool
}

func (s stopwatch) at(now time.Time) time.Duration {
	if s.since.IsZero() {
		return s.earlier
	}
	return s.earlier + max(now.Sub(s.since), 0)
}

// newTurn returns the turn that the event or the busy sign begins.
func (e evidence) newTurn() turn {
	t := turn{began: e.now, opening: e.screen.Transcript}
	if e.news.line != nil {
		t.line, t.opening = *e.news.line, e.news.line.transcript
	} else if !e.reportBeginsTurn() {
		t.began = e.signAt
	}
	t.clock.since = t.began
	return t
}

// phase returns the phase to which a turn goes back. The end may be nil, and before is only used if it was never announced.
func (t turn) phase(end *reportedEnd, before phase) phase {
	switch {
	case end != nil && t.announced:
		return ending{turn: t, end: *end}
	case end != nil:
		return ending{turn: t, end: *end, before: before}
	case t.announced:
		return working{t}
	}
	return guessed{turn: t, before: before}
}

// after returns the turn with all that the evidence adds to it.
func (t turn) after(e evidence) turn {
	t = t.afterReport(false, e)
	if e.news.moved {
		t = t.afterChange(e)
	}
	if e.busy() {
		t.signs = t.signs.with(e.sign, t.changes > 0, e.user.draft.length > 0)
	}
	t.sawWork = t.sawWork || e.reached(t.provenAt(e))
	return t
}

// afterReport takes a report that the turn runs. If it had been reported as over, the work begins anew.
func (t turn) afterReport(wasEnding bool, e evidence) turn {
	report := e.news.report
	if report.Says != detect.Working {
		return t
	}
	if wasEnding || !t.isReported() {
		t.report.since = e.now
	}
	if t.report.reason = report.Reason; report.Source == detect.FromState {
		t.report.message = report.Message
	}
	return t
}

// afterChange counts a change of the transcript. Enough of them after an Enter prove work where no rule knows a busy sign.
func (t turn) afterChange(e evidence) turn {
	if t.line.isCommand && e.now.Sub(e.user.keyAt) < repaintTime {
		return t // The user may be moving in the command's menu.
	}
	t.changes++
	if t.signs.seen() && !e.sign.says().Busy() && e.now.Sub(e.busyAt) > drawTime {
		t.signs.changesWithout++
	}
	needed := minWork
	if t.line.isCommand {
		needed = minCommandWork
	}
	wasSent := t.line.entered && (t.announced || t.lineWasTaken(e))
	if e.authority.screenLeads() && wasSent && t.changes >= minChanges && e.reached(after(needed, t.clock.since)) {
		t.sawWork = true
	}
	return t
}

func (s busySigns) with(now sign, transcriptMoved, drafting bool) busySigns {
	if s.last = now.Rule; !drafting {
		s.beforeDraft = now.Rule
	}
	s.sawPlain = s.sawPlain || now.Says == detect.Working && (now.MovesWithin == 0 || transcriptMoved)
	s.sawSteady = s.sawSteady || now.Steady
	s.sawOffScreen = s.sawOffScreen || now.Steady && now.In.IsOffScreen()
	s.headsReply = now.In.IsTranscript() && len(now.Quote) > longestBusyLine
	return s
}

// provenAt returns when the busy sign or the report will have lasted long enough to prove work.
func (t turn) provenAt(e evidence) time.Time {
	bySign, byReport := never, never
	if e.busy() {
		bySign = after(flashTime, e.signAt, t.began)
		if t.line.isCommand { // A command may be busy for a moment before it opens its menu.
			bySign = bySign.Add(flashTime)
		}
		if wasApproved := t.clock.hasPaused && e.user.refusal.at.Before(t.clock.since.Add(-repaintTime)); wasApproved {
			bySign = e.now // Even a tool that ends at once was work.
		}
	}
	if t.isReported() && e.reports.lead.Says != detect.Done {
		byReport = after(flashTime, t.report.since, t.clock.since)
	}
	return earliest(bySign, byReport)
}

// paused returns the turn as it waits for the user. Work before a question does not make a finish after it.
func (t turn) paused(now time.Time) turn {
	t.clock = stopwatch{earlier: t.clock.at(now), hasPaused: true}
	t.sawWork, t.changes, t.signs.changesWithout = false, 0, 0
	return t
}

func (t turn) resumed(now time.Time) turn {
	if t.clock.since.IsZero() {
		t.clock.since = now
	}
	return t
}

// lineWasTaken tells an Enter that sent the draft from one that completed a word or began a new line.
func (t turn) lineWasTaken(e evidence) bool {
	return e.screen.Draft == "" || t.line.start != "" && !strings.HasPrefix(e.screen.Draft, t.line.start)
}
