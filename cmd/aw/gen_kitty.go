package main

import "aw/gen"

type genKittyCmd struct{}

func (genKittyCmd) Help() string {
	return `Needs kitty 0.31 or later. Restart kitty afterwards.

Example:

	aw gen kitty > ~/.config/kitty/aw.py
	echo 'watcher aw.py' >> ~/.config/kitty/kitty.conf`
}

func (genKittyCmd) Run() error {
	return printHostGlue(gen.Kitty)
}
