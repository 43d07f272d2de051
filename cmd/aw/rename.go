package main

import (
	"fmt"
)

type renameCmd struct {
	named
	New string `arg:"" help:"The new name, which no other agent may have."`
}

func (renameCmd) Help() string {
	return `The name shows at once in lists, chips and later notices, and on a tab whose title names no task. It lasts until the agent exits.

Example:

	aw rename claude-2 billing`
}

func (c renameCmd) Run() error {
	agent, err := c.find()
	if err != nil {
		return err
	}
	if err := agent.Rename(c.New); err != nil {
		return fmt.Errorf("%s: %w", agent.Name, err)
	}
	return nil
}
