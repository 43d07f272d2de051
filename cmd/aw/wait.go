package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"aw/emit"
	"aw/wrap"
)

// Exit codes of wait and prompt.
const (
	exitTimeout     = 3
	exitAgentExited = 4
	exitRefused     = 5
)

// span is a duration such as 90s or 5m, or a number of seconds.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	written := string(text)
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	duration, err := time.ParseDuration(written)
	if err != nil || duration < 0 {
		return fmt.Errorf("%q is not a length of time; write one like 30s, 5m or 1h30m", text)
	}
	*s = span(duration)
	return nil
}

// context ends after the span, or never if that is 0.
func (s span) context() (context.Context, context.CancelFunc) {
	if s == 0 {
		return context.WithCancel(context.Background())
	}
	return context.WithTimeout(context.Background(), time.Duration(s))
}

type waitCmd struct {
	named
	Until   []string `placeholder:"STATE" help:"Wait for this state instead; repeat it for any of several."`
	Timeout span     `placeholder:"TIME" help:"Give up after this long, such as 30s or 10m. The default is never."`
}

func (waitCmd) Help() string {
	return `Prints the state that was reached. Exits 3 on a time-out, and 4 if the agent exits first.

Examples:

	aw wait claude && say ready
	aw wait api --until done --until error --timeout 10m`
}

func (c waitCmd) Run() error {
	var states []emit.State
	for _, word := range c.Until {
		state, err := emit.ParseState(word)
		if err != nil {
			return exitError{exitUsage, err}
		}
		states = append(states, state)
	}
	agent, err := wrap.Find(c.Name)
	if err != nil {
		return err
	}
	ctx, cancel := c.Timeout.context()
	defer cancel()
	reached, err := agent.Wait(ctx, states...)
	if err == nil {
		fmt.Println(reached.State)
	}
	return waitError(agent.Name, reached.State, err)
}

func waitError(name string, last emit.State, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return exitError{exitTimeout, fmt.Errorf("%w; %s is %s", err, name, last)}
	case errors.Is(err, wrap.ErrExited):
		return exitError{exitAgentExited, fmt.Errorf("%s has exited", name)}
	case errors.Is(err, wrap.ErrRefused):
		return exitError{exitRefused, fmt.Errorf("%s: %w", name, err)}
	}
	return fmt.Errorf("%s: %w", name, err)
}
