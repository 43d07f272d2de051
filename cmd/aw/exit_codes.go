package main

import (
	"context"
	"errors"
	"fmt"

	"aw/emit"
	"aw/wrap"
)

// Exit codes of the commands that drive an agent.
const (
	exitTimeout     = 3
	exitAgentExited = 4
	exitRefused     = 5
	exitNotDone     = 6
)

// withExitCode gives an error the code of its kind, if it has one.
func withExitCode(err error) error {
	for code, kind := range map[int]error{exitTimeout: context.DeadlineExceeded, exitAgentExited: wrap.ErrExited, exitRefused: wrap.ErrRefused} {
		if errors.Is(err, kind) {
			return exitError{code, err}
		}
	}
	return err
}

func waitError(name string, last emit.State, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return exitError{exitTimeout, fmt.Errorf("%w; %s is %s", err, name, last)}
	case errors.Is(err, wrap.ErrExited):
		return exitError{exitAgentExited, fmt.Errorf("%s has exited", name)}
	}
	return withExitCode(fmt.Errorf("%s: %w", name, err))
}

// checkDone is what --check adds.
func checkDone(name string, reached emit.Info) error {
	if reached.State == emit.Done {
		return nil
	}
	err := fmt.Errorf("%s is %s, not done", name, reached.State)
	if reached.Message != "" {
		err = fmt.Errorf("%w: %s", err, reached.Message)
	}
	return exitError{exitNotDone, err}
}
