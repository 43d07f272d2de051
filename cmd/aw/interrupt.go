package main

import (
	"context"
)

type interruptCmd struct {
	named
}

func (interruptCmd) Help() string {
	return `Exits 0 once the turn has stopped. Exits 5, having sent no key, if the agent is not working, shows a dialog or a menu, or has no such key in its rules.

Example:

	aw interrupt claude && aw prompt claude 'Use the other library'`
}

func (c interruptCmd) Run() error {
	agent, err := c.find()
	if err != nil {
		return err
	}
	return waitError(agent.Name, agent.State, agent.Interrupt(context.Background()))
}
