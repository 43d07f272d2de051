// Package wrap runs an agent on a PTY, works out its state and announces it.
package wrap

import "fmt"

const maxDelayMS = 600_000

// Options is the [wrap] table of the config file.
type Options struct {
	// AnswerStatus answers an agent's OSC 7501 query, after which it reports its own state.
	AnswerStatus bool `toml:"answer_status"`
	// SettleMS is how long positive evidence of a turn's end must hold.
	SettleMS int `toml:"settle_ms"`
	// QuietMS is how long silence alone must last to end a turn.
	QuietMS int `toml:"quiet_ms"`
	// RulesDir holds the user's rule files; it may be empty or missing.
	RulesDir string `toml:"-"`
}

// DefaultOptions are the options of a user with no config file.
func DefaultOptions() Options {
	return Options{AnswerStatus: true, SettleMS: 700, QuietMS: 5000}
}

// Check reports a value that is out of range.
func (o Options) Check() error {
	if o.SettleMS < 0 || o.SettleMS > maxDelayMS {
		return fmt.Errorf("settle_ms is %d; use 0 to %d", o.SettleMS, maxDelayMS)
	}
	if o.QuietMS < 0 || o.QuietMS > maxDelayMS {
		return fmt.Errorf("quiet_ms is %d; use 0 to %d", o.QuietMS, maxDelayMS)
	}
	return nil
}

// Command is what to run, and how to call it.
type Command struct {
	Argv []string
	// Agent names the rules to use; if empty they are chosen by Argv.
	Agent string
	// Name is the user's label for this agent.
	Name string
	// Record is a file to write the run to, as asciicast v2.
	Record string
}
