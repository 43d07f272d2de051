package main

import (
	"aw/cmd/internal/deck"
	"aw/wrap"
)

type jumpCmd struct{}

func (jumpCmd) Help() string {
	return `Goes to the first agent of aw list, as aw focus does, if that agent needs you. Bind it to a key of your desktop.
It exits 1 if no agent needs you, or if it cannot get there.

Example, in sway's config:

	bindsym $mod+y exec aw jump`
}

func (jumpCmd) Run() error {
	agents, err := wrap.List()
	if err != nil {
		return err
	}
	agent, err := deck.Neediest(agents)
	if err != nil {
		return err
	}
	return deck.Focus(agent)
}
