package main

import (
	"aw/cmd/internal/deck"
	"aw/wrap"
)

type focusCmd struct {
	Name string `arg:"" help:"The agent, as aw list names it."`
}

func (focusCmd) Help() string {
	return `Works in tmux, and in WezTerm and kitty once aw's glue is installed. It marks the agent seen.
It fails if the pane cannot be brought to the front, as in a detached tmux, or on Wayland outside sway.

Example:

	aw focus claude`
}

func (c focusCmd) Run() error {
	agent, err := wrap.Find(c.Name)
	if err != nil {
		return err
	}
	return deck.Focus(agent)
}
