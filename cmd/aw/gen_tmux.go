package main

import "aw/gen"

type genTmuxCmd struct{}

func (genTmuxCmd) Help() string {
	return `The outer terminal's tabs need no tmux config. This is for tmux's own status line: glyphs, chips, seen,
a jump key (ctrl+alt+y, or the prefix and y) and aw top in a popup (ctrl+alt+a, or the prefix and a).
It adds to your formats, keeps your keys, and is safe to source twice.

Example:

	aw gen tmux | tmux source-file -`
}

func (genTmuxCmd) Run() error { return printHostGlue(gen.Tmux) }
