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
	Names   []string `arg:"" name:"name" help:"An agent's name in aw list, its branch, or its process id. HOST:NAME is on another machine."`
	Until   []string `placeholder:"STATE" help:"Wait for this state instead; repeat it for any of several."`
	Any     bool     `help:"Wait only for the first of the agents."`
	Appear  bool     `help:"First wait for an agent that has not started yet."`
	Check   bool     `help:"Exit 6 unless the state that was reached is done."`
	Timeout span     `placeholder:"TIME" help:"Give up after this long, such as 30s or 10m. The default is never."`
}

func (waitCmd) Help() string {
	return `Prints the state that was reached. With several names or --any, each line has a name and then its state. Exits 3 on a time-out, and 4 if an agent exits first.

Examples:

	aw wait claude && say ready
	aw wait api web --check --timeout 10m
	aw wait --any api web --until waiting`
}

// outcome is how the wait for one name has ended.
type outcome struct {
	name    string
	reached emit.Info
	err     error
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
	ctx, cancel := c.Timeout.context()
	defer cancel()
	outcomes, unknown := make(chan outcome, len(c.Names)), make(chan error, len(c.Names))
	for _, name := range c.Names {
		go func() {
			agent, err := c.find(ctx, name)
			if err != nil {
				unknown <- withExitCode(err)
				return
			}
			reached, err := agent.Wait(ctx, states...)
			outcomes <- outcome{agent.Name, reached, waitError(agent.Name, reached.State, err)}
		}()
	}
	var failures []error
	for range c.Names {
		select {
		case err := <-unknown: // A mistyped name is told at once, not when the others have finished.
			return err
		case o := <-outcomes:
			failures = append(failures, c.report(o))
		}
		if c.Any {
			break
		}
	}
	return errors.Join(failures...)
}

func (c waitCmd) find(ctx context.Context, name string) (wrap.Agent, error) {
	if !c.Appear {
		return find(ctx, name)
	}
	if host, name := onHost(name); host != nil {
		return host.Await(ctx, name)
	}
	return wrap.Await(ctx, name)
}

func (c waitCmd) report(o outcome) error {
	switch {
	case o.err != nil:
		return o.err
	case c.Any || len(c.Names) > 1:
		fmt.Println(o.name, o.reached.State)
	default:
		fmt.Println(o.reached.State)
	}
	if c.Check {
		return checkDone(o.name, o.reached)
	}
	return nil
}
