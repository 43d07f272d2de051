package main

import (
	"os"

	"aw/cmd/internal/manual"
	"aw/shells"
)

type genManCmd struct{}

func (genManCmd) Help() string {
	return `The packages and make install put it in place.

Example:

	aw gen man | man -l -`
}

func (genManCmd) Run() error {
	return manual.WritePage(os.Stdout, newParser(wholeGrammar()).Model, version)
}

type genCompletionCmd struct {
	Shell string `arg:"" enum:"fish,zsh,bash" help:"fish, zsh or bash."`
}

func (genCompletionCmd) Help() string {
	return `The script asks aw at each Tab, so it stays right after an upgrade. The packages and make install put it in place.

Examples:

	aw gen completion fish > ~/.config/fish/completions/aw.fish
	eval "$(aw gen completion bash)"
	eval "$(aw gen completion zsh)"`
}

func (c genCompletionCmd) Run() error {
	script, err := shells.FS.ReadFile(c.Shell + "/completion." + c.Shell)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(script)
	return err
}
