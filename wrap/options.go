package wrap

import (
	"fmt"

	"aw/emit"
	"aw/wrap/internal/engine"
)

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
	// Reader, if set, has the wrapper show the state itself in a terminal that has no glue.
	Reader *emit.ReaderOptions `toml:"-"`
}

// DefaultOptions are the options of a user with no config file.
func DefaultOptions() Options {
	return Options{AnswerStatus: true, SettleMS: 700, QuietMS: 5000}
}

// Check reports a value that is out of range.
func (o Options) Check() error {
	for _, delay := range []badDelay{{"settle_ms", o.SettleMS}, {"quiet_ms", o.QuietMS}} {
		if delay.ms < 0 || delay.ms > maxDelayMS {
			return delay
		}
	}
	return nil
}

type badDelay struct {
	key string
	ms  int
}

func (d badDelay) Error() string {
	return fmt.Sprintf("%s is %d; use 0 to %d", d.key, d.ms, maxDelayMS)
}

// OptionKeys lets the reader of a config file find the line at fault.
func (d badDelay) OptionKeys() []string { return []string{"wrap." + d.key} }

func (o Options) settings(agent string) engine.Settings {
	return engine.Settings{Agent: agent, SettleMS: o.SettleMS, QuietMS: o.QuietMS}
}
