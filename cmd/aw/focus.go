package main

import (
	"aw/cmd/internal/deck"
	"aw/wrap"
)

type focusCmd struct {
	Name string `arg:"" help:"The agent, as aw list names it."`
}

func (focusCmd) Help() string {
	return `Works in tmux, in WezTerm and kitty once aw's glue is installed, and in other terminals where they or the desktop
(sway, Hyprland, X11) have a way. It marks the agent seen.
If the pane cannot be brought to the front, it exits 1 and says where the agent is.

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
