package main

import "aw/cmd/internal/deck"

type topCmd struct {
	Once   bool `help:"Quit after going to an agent, or after approving all that there was, as suits a popup."`
	Docked bool `help:"Be a side panel, which stays open even with --once."`
}

func (topCmd) Help() string {
	return `A live list of all that this machine's tabs show, those that need you first, with the screen of the chosen one.
y, n and the digits answer its dialog, r sends it a prompt, and x interrupts it. Arrows, j and k or the wheel choose;
Enter or a click goes there; ? shows all keys; q or Esc quits.

Example:

	tmux split-window -h -l 44 aw top --docked`
}

func (c topCmd) Run() error {
	return deck.Top(deck.Options{Glyphs: hostOptions().Glyph, Machines: otherMachines(), Once: c.Once && !c.Docked})
}
