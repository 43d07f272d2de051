package main

import "aw/cmd/internal/deck"

type topCmd struct {
	Once   bool `help:"Quit after going to an agent, as suits a popup."`
	Docked bool `help:"Be a side panel, which stays open after going to an agent."`
}

func (topCmd) Help() string {
	return `A live list of this machine's agents, those that need you first, over the screen of the chosen one.
Arrows, j and k or the wheel choose; Enter or a click goes there; q or Esc quits.

Example:

	tmux split-window -h -l 40 aw top`
}

func (c topCmd) Run() error { return deck.Top(hostOptions().Glyph, c.Once && !c.Docked) }
