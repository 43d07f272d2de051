package main

import (
	"fmt"
	"os"

	"aw/wrap"
)

type readCmd struct {
	named
	Above uint16 `placeholder:"N" help:"Also print up to N lines that have scrolled off the top; 500 are kept."`
}

func (readCmd) Help() string {
	return `Reading marks nothing as seen. An agent that draws on the alternate screen keeps its own history, so nothing is above it.

Example:

	aw read claude --above 200`
}

func (c readCmd) Run() error {
	agent, err := wrap.Find(c.Name)
	if err != nil {
		return err
	}
	text, err := agent.Read(int(c.Above))
	if err != nil {
		return fmt.Errorf("%s: %w", agent.Name, err)
	}
	_, err = os.Stdout.WriteString(text)
	return err
}
