package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"aw/wrap"
)

type replayCmd struct {
	JSON  bool   `help:"Print each change as a line of JSON: t, reason, and the fields of aw_info."`
	Agent string `placeholder:"NAME" help:"Use this agent's rules, not those of the recorded command."`
	File  string `arg:"" help:"An asciicast v2 recording, plain or gzipped; - is stdin."`
}

func (replayCmd) Help() string {
	return `The recording goes through the same screen, rules and tracker as a live agent, on its own clock and at once.

Example:

	aw wrap --record turn.cast claude
	aw replay turn.cast`
}

func (c replayCmd) Run() error {
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	_, err := replayFile(c.File, wrap.Replay{Agent: c.Agent, OnChange: func(change wrap.Change) {
		if c.JSON {
			_ = lines.Encode(change) // Flush reports it.
		} else {
			fmt.Fprintln(out, describeChange(fmt.Sprintf("%7.2f s", change.T), change))
		}
	}})
	return errors.Join(err, out.Flush())
}

func replayFile(path string, replay wrap.Replay) (wrap.Explanation, error) {
	replay.Recording, replay.OnWarning = os.Stdin, warn
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return wrap.Explanation{}, err
		}
		defer file.Close()
		replay.Recording = file
	}
	explanation, err := replay.Run(settings().Wrap)
	if err != nil {
		return explanation, fmt.Errorf("%s: %w", path, err)
	}
	return explanation, nil
}

func describeChange(when string, change wrap.Change) string {
	line := fmt.Sprintf("%s  %-8s %s", when, change.State, change.Reason)
	if change.Until != 0 {
		line += "  until " + clockTime(change.Until)
	}
	if change.Background != 0 {
		line += fmt.Sprintf("  %d in the background", change.Background)
	}
	if change.Message != "" {
		line += "  " + change.Message
	}
	return line
}
