package wrap

import (
	"encoding/json"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/screen"
	"aw/wrap/internal/track"
)

const (
	// lull is the silence that ends a frame; frameGap, the least time between two that are read.
	lull     = 25 * time.Millisecond
	frameGap = 80 * time.Millisecond
	// Output that never pauses is read after this long, or inside a synchronized update after longestFrame.
	longestBurst = 250 * time.Millisecond
	longestFrame = time.Second
)

// observer joins the screen, the rules and the tracker. Its caller owns the clock: the wrapper's, or a recording's.
type observer struct {
	agent   string
	catalog *detect.Catalog
	screen  *screen.Screen
	reader  *detect.Reader
	tracker *track.Tracker

	statuses     detect.Statuses
	conversation detect.Conversation
	hooks        map[string]detect.Hooks

	// inner is the last record of a producer inside the program, and innerDetail the aw_info for its next.
	inner, innerDetail emit.Info
	innerSpeaks        bool
	// heard is told each of that producer's sets; released, that it has gone and left nothing to be seen.
	heard    func(emit.Var)
	released func()

	// dirtyAt and outputAt are the first and last output since the screen was read.
	dirtyAt, outputAt, readAt time.Time
}

func newObserver(agent string, catalog *detect.Catalog, opts Options, cols, rows int, changed func(track.Status)) *observer {
	reader := catalog.Reader(agent)
	return &observer{
		agent: agent, catalog: catalog, screen: screen.New(cols, rows), reader: reader, hooks: map[string]detect.Hooks{},
		heard: func(emit.Var) {}, released: func() {},
		tracker: track.New(track.Options{
			Settle:   time.Duration(opts.SettleMS) * time.Millisecond,
			Quiet:    time.Duration(opts.QuietMS) * time.Millisecond,
			OwnRules: reader.HasOwnRules(),
		}, changed),
	}
}

func (o *observer) output(now time.Time, p []byte) {
	o.screen.Write(p)
	if o.outputAt = now; o.dirtyAt.IsZero() {
		o.dirtyAt = now
	}
	for _, report := range o.screen.TakeReports() {
		o.hearOutput(now, report)
	}
}

func (o *observer) hearOutput(now time.Time, report screen.Report) {
	switch report.Kind {
	case screen.StatusReport:
		if summary, ok := o.statuses.Apply(report.Body); ok {
			o.report(now, summary)
		}
	case screen.InfoVariable:
		o.innerDetail = emit.Info{}
		_ = json.Unmarshal([]byte(report.Body), &o.innerDetail) // Detail is optional, and so is its being right.
		o.heard(emit.Var{Name: "aw_info", Value: report.Body})
	case screen.StateVariable:
		o.hearInnerState(now, report.Body)
	}
}

func (o *observer) hearInnerState(now time.Time, word string) {
	detail := o.innerDetail
	o.innerDetail = emit.Info{}
	state, err := emit.ParseState(word)
	if err != nil && word != "" {
		return
	}
	o.heard(emit.Var{Name: "aw_state", Value: word})
	if word == "" {
		o.innerLeft(now)
		return
	}
	if detail.State != state {
		detail = emit.Info{}
	}
	o.inner, o.innerSpeaks = detail, true
	report := detect.StateReport(state, detail.Message)
	if report.Kind = detect.Kind(detail.Kind); detail.Until > 0 {
		report.Until = time.Unix(detail.Until, 0)
	}
	o.report(now, report)
}

// innerLeft ignores a clear that follows no set: a shell's prompt sends one each time.
func (o *observer) innerLeft(now time.Time) {
	if !o.innerSpeaks {
		return
	}
	takeOver := o.yields() && !o.inner.Ended
	if takeOver {
		o.report(now, detect.StateReport(emit.Idle, ""))
	}
	o.report(now, detect.StateReport("", ""))
	if o.innerSpeaks = false; takeOver {
		o.released()
	}
}

// yields says that a producer inside the program knows better than the generic rules.
func (o *observer) yields() bool { return o.innerSpeaks && !o.reader.HasOwnRules() }

func (o *observer) report(now time.Time, report detect.Report) {
	o.tracker.Report(now, o.reader.Refine(report))
}

// hook takes an agent's payload. An agent other than the wrapped one is one that it started.
func (o *observer) hook(now time.Time, agent string, payload []byte) {
	if agent != o.agent && o.reader.HasOwnRules() {
		return
	}
	hooks, known := o.hooks[agent]
	if !known {
		if hooks = o.catalog.Hooks(agent); len(hooks.Events) > 0 {
			o.hooks[agent] = hooks
		}
	}
	if report, ok := o.conversation.Hear(hooks, payload, o.switching(now), now); ok {
		o.report(now, report)
	}
}

func (o *observer) switching(now time.Time) detect.Switching {
	if o.tracker.JustSubmitted(now) {
		return detect.SwitchOnPrompt
	}
	return detect.SwitchIfAnnounced
}

func (o *observer) resize(now time.Time, cols, rows int) {
	o.screen.Resize(cols, rows)
	o.tracker.Resized(now)
}

// frameDue returns when the screen is next to be read, or the zero time if it has not changed.
func (o *observer) frameDue() time.Time {
	switch {
	case o.dirtyAt.IsZero():
		return time.Time{}
	case o.screen.MidFrame():
		return o.dirtyAt.Add(longestFrame)
	}
	due := earliest(o.outputAt.Add(lull), o.dirtyAt.Add(longestBurst))
	if soonest := o.readAt.Add(frameGap); due.Before(soonest) {
		return soonest
	}
	return due
}

// deadline returns when advance next has something to do, or the zero time for never.
func (o *observer) deadline() time.Time { return earliest(o.frameDue(), o.tracker.Deadline()) }

// advance does all that falls due up to now, each thing at its own time.
func (o *observer) advance(now time.Time) {
	for due := o.deadline(); !due.IsZero() && !due.After(now); due = o.deadline() {
		switch {
		case !due.Equal(o.frameDue()):
			o.tracker.Tick(due)
		case due.Before(o.outputAt): // An overlong frame has only just ended.
			o.readScreen(o.outputAt)
		default:
			o.readScreen(due)
		}
	}
}

func (o *observer) readScreen(now time.Time) {
	o.dirtyAt, o.readAt = time.Time{}, now
	o.tracker.Screen(now, o.reader.Read(o.screen.Snapshot()))
}

// earliest takes the zero time for never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// infoOf fills in the fields of aw_info that a status holds.
func infoOf(status track.Status, base emit.Info, episode string) emit.Info {
	base.State, base.Episode, base.Since = status.State, episode, status.Since.Unix()
	base.Worked, base.Message, base.Kind = int64(status.Worked.Round(time.Second).Seconds()), status.Message, string(status.Kind)
	base.Background, base.Fresh = status.Background, status.Fresh
	if !status.Until.IsZero() {
		base.Until = status.Until.Unix()
	}
	return base.Clean()
}
