package wrap

import (
	"cmp"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/track"
)

// afterword is how long a replay runs on past its last event, so that a last turn can settle.
const afterword = 10 * time.Second

// Change is a new state, or new detail of one, and why.
type Change struct {
	// T is the seconds since the recording or the wrapper began.
	T float64 `json:"t"`
	emit.Info
	// Reason is a code: screen:RULE, status:STATE, hook:RULE, state:WORD, or one that docs/states.md lists.
	Reason string `json:"reason"`
}

// Replay is a recording to run through the wrapper's own screen, rules and tracker.
type Replay struct {
	Recording io.Reader
	// Agent names the rules; if empty they are chosen by the command in the recording's header.
	Agent string
	// StopAt is how far to go; 0 is to the end.
	StopAt time.Duration
	// OnChange and OnWarning may be nil. A warning is a rule file that was left out, or a last line cut short.
	OnChange  func(Change)
	OnWarning func(error)
}

// Run replays on the recording's own clock, and explains the state that it ends in.
func (r Replay) Run(opts Options) (Explanation, error) {
	recording, err := cast.NewReader(r.Recording)
	if err != nil {
		return Explanation{}, err
	}
	catalog := detect.Open(opts.RulesDir)
	for _, problem := range catalog.Problems {
		r.warn(problem)
	}
	start := time.UnixMilli(int64(math.Max(0, math.Min(recording.Timestamp, 1e11)) * 1000)).In(zoneOf(recording.Header))
	agent := cmp.Or(strings.ToLower(r.Agent), catalog.Identify(strings.Fields(recording.Command)))
	var past history
	o := newObserver(agent, catalog, opts, recording.Width, recording.Height, func(status track.Status) {
		info := infoOf(status, emit.Info{Agent: agent}, strconv.Itoa(status.Episode))
		change := past.add(status, info, start)
		if r.OnChange != nil {
			r.OnChange(change)
		}
	})
	end, err := r.feed(o, recording, start)
	o.advance(start.Add(end))
	return past.explain(o), err
}

// zoneOf returns the zone in which the recorded agent printed its times.
func zoneOf(header cast.Header) *time.Location {
	if name := header.Env["TZ"]; name != nil && *name != "" {
		if zone, err := time.LoadLocation(*name); err == nil {
			return zone
		}
	}
	return time.Local
}

// feed returns the time up to which the recording speaks.
func (r Replay) feed(o *observer, recording *cast.Reader, start time.Time) (end time.Duration, err error) {
	for event, err := range recording.Events() {
		if errors.Is(err, cast.ErrCutShort) {
			r.warn(err)
			break
		}
		if err != nil {
			return end, err
		}
		if r.StopAt > 0 && event.At > r.StopAt {
			break
		}
		now := start.Add(event.At)
		o.advance(now)
		o.replay(now, event)
		end = event.At
	}
	return cmp.Or(r.StopAt, end+afterword), nil
}

func (r Replay) warn(err error) {
	if r.OnWarning != nil {
		r.OnWarning(err)
	}
}

// The first words of markers that carry what the wrapper learnt outside the PTY. Any other is a note for people.
const (
	hookMarker      = "hook"
	reportMarker    = "report"
	suspendedMarker = "suspended"
	resumedMarker   = "resumed"
)

func (o *observer) replay(now time.Time, event cast.Event) {
	switch event.Kind {
	case cast.Output:
		o.output(now, []byte(event.Data))
	case cast.Input:
		o.tracker.Input(now, []byte(event.Data))
	case cast.Resize:
		cols, rows, _ := event.Size() // The reader has checked it.
		o.resize(now, cols, rows)
	case cast.Marker:
		o.marker(now, event.Data)
	}
}

func (o *observer) marker(now time.Time, text string) {
	switch kind, rest, _ := strings.Cut(text, " "); kind {
	case hookMarker:
		o.hook(now, o.agent, []byte(rest))
	case reportMarker:
		word, message, _ := strings.Cut(rest, " ")
		if state, err := emit.ParseState(word); err == nil {
			o.report(now, detect.StateReport(state, message))
		}
	case suspendedMarker:
		o.tracker.Suspend()
	case resumedMarker:
		o.tracker.Resume(now)
	}
}
