package main

import (
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"syscall"

	"aw/emit"
)

// varCmd only describes the verb: quickVar reads the arguments, because a VALUE may look like a flag.
type varCmd struct {
	Name  string   `arg:"" help:"1 to 64 of A-Z a-z 0-9 _ . -"`
	Value string   `arg:"" help:"Any text of up to 16 KiB. An empty one clears the variable."`
	More  []string `arg:"" optional:"" help:"More pairs of a name and a value, set in order."`
}

func (varCmd) Help() string {
	return `The variable goes to the terminal, not to stdout, and through tmux and ssh. With no terminal, aw warns and exits 0.

Examples:

	make; aw var attention 1
	aw var aw_state waiting
	aw var running "" attention 1`
}

func quickVar(args []string) (handled bool, err error) {
	if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") {
		return false, nil
	}
	vars, err := parseVars(args)
	if err != nil {
		return true, exitError{exitUsage, err}
	}
	// A glyph that cannot be drawn must not fail the script that asked for it.
	if err := setVars(vars, true); err != nil {
		warn(fmt.Errorf("%s has not arrived: %w", vars[0].Name, err))
	}
	return true, nil
}

func parseVars(args []string) ([]emit.Var, error) {
	if len(args)%2 == 1 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || len(args)%2 == 1 {
		return nil, errors.New(`var takes a NAME and a VALUE; quote a value that has spaces, or give "" to clear (see aw var --help)`)
	}
	var vars []emit.Var
	for pair := range slices.Chunk(args, 2) {
		v := emit.Var{Name: pair[0], Value: pair[1]}
		if err := v.Check(); err != nil {
			return nil, err
		}
		vars = append(vars, v)
	}
	return vars, nil
}

func setVars(vars []emit.Var, wait bool) error {
	// Under `stty tostop`, writing would otherwise stop a background job.
	signal.Ignore(syscall.SIGTTOU)
	pane, err := emit.Open()
	if err != nil {
		return err
	}
	defer pane.Close()
	if err := pane.Set(vars...); err != nil || !wait {
		return err
	}
	return pane.Flush()
}
