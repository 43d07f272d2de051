package wrap

import (
	"io"
	"strings"
	"time"

	"aw/wrap/internal/detect"
	"aw/wrap/internal/engine"
)

// Replay is a recording to run through the wrapper's own screen, rules and tracker.
type Replay struct {
	Recording io.Reader
	// Agent names the rules; if empty they are those of the recorded agent.
	Agent string
	// StopAt is how far to go; 0 is to the end.
	StopAt time.Duration
	// OnChange and OnWarning may be nil. A warning is a rule file that was left out, or a recording that is not whole.
	OnChange  func(Change)
	OnWarning func(error)
}

// Run replays on the recording's own clock, and explains the state that it ends in.
// The delays of opts apply only to a recording that does not hold those of its run.
func (r Replay) Run(opts Options) (Explanation, error) {
	if r.OnWarning == nil {
		r.OnWarning = func(error) {}
	}
	catalog := detect.Open(opts.RulesDir)
	for _, problem := range catalog.Problems {
		r.OnWarning(problem)
	}
	return engine.Replay{
		Recording: r.Recording, Catalog: catalog, Settings: opts.settings(strings.ToLower(r.Agent)),
		StopAt: r.StopAt, OnChange: r.OnChange, OnWarning: r.OnWarning,
	}.Run()
}
