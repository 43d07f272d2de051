package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
)

const (
	// runOn is how long a replay goes on after the last event of a recording that has no Exit, so that a last turn can settle.
	runOn = 10 * time.Second
	// maxTimestamp keeps a damaged header's time within what time.Time can add to.
	maxTimestamp = 1e11
)

// recordedRun is the "aw" field of a recording's header.
type recordedRun struct {
	Settings
	// StartMicros is the fraction of a second that the header's timestamp, a whole number, leaves out.
	StartMicros int `json:"start_us"`
}

// Header returns the first line of the recording of a run with this config.
func (c Config) Header(env map[string]*string) cast.Header {
	run, _ := json.Marshal(recordedRun{c.Settings, c.Start.Nanosecond() / 1000})
	return cast.Header{Width: c.Cols, Height: c.Rows, Timestamp: float64(c.Start.Unix()), Command: c.Agent, Env: env, AW: run}
}

// Replay is a recording to run through an engine.
type Replay struct {
	Recording io.Reader
	Catalog   *detect.Catalog
	// Settings stand in for those that the recording does not hold. An Agent that is set overrides the recorded one.
	Settings Settings
	// StopAt is how far to go; 0 is to the end.
	StopAt   time.Duration
	OnChange func(Change)
	// OnWarning is told if the recording is not whole.
	OnWarning func(error)
}

// Run replays on the recording's own clock, and explains the state that it ends in.
func (r Replay) Run() (Explanation, error) {
	recording, err := cast.NewReader(r.Recording)
	if err != nil {
		return Explanation{}, err
	}
	config, err := r.config(recording.Header)
	if err != nil {
		return Explanation{}, err
	}
	e := New(config)
	end, err := r.feed(e, recording)
	e.Advance(config.Start.Add(end))
	return e.Explain(), err
}

func (r Replay) config(header cast.Header) (Config, error) {
	run := recordedRun{Settings: r.Settings}
	if len(header.AW) > 0 {
		if err := json.Unmarshal(header.AW, &run); err != nil {
			return Config{}, fmt.Errorf(`the "aw" field of its header is damaged (%w); mend it or remove it`, err)
		}
	}
	if run.Agent = cmp.Or(r.Settings.Agent, run.Agent); run.Agent == "" {
		run.Agent = r.Catalog.Identify(strings.Fields(header.Command[:min(len(header.Command), maxText)]))
	}
	start := time.UnixMilli(int64(math.Max(0, math.Min(header.Timestamp, maxTimestamp)) * 1000))
	return Config{
		Settings: run.Settings, Catalog: r.Catalog, Cols: header.Width, Rows: header.Height, OnChange: r.OnChange,
		Start: start.Add(time.Duration(run.StartMicros) * time.Microsecond).In(zoneOf(header)),
	}, nil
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

// feed applies the recording's events, and returns the time at which the replay ends.
func (r Replay) feed(e *Engine, recording *cast.Reader) (end time.Duration, err error) {
	for line, err := range recording.Events() {
		switch {
		case errors.Is(err, cast.ErrCutShort):
			r.OnWarning(err)
			return cmp.Or(r.StopAt, end+runOn), nil
		case err != nil:
			return end, err
		case r.StopAt > 0 && line.At > r.StopAt:
			return r.StopAt, nil
		}
		event := eventOf(line, e.config.Start)
		if event.Kind == Lost {
			r.OnWarning(fmt.Errorf("the recording is incomplete: at %.2f s some of the run is missing", line.At.Seconds()))
		}
		e.Apply(event)
		end = line.At
	}
	// Each recording that holds its settings was made by a wrapper that also records the exit.
	if len(recording.AW) > 0 && !e.ended {
		r.OnWarning(fmt.Errorf("the recording is incomplete: it stops at %.2f s, before the agent's exit", end.Seconds()))
	}
	return cmp.Or(r.StopAt, end+runOn), nil
}
