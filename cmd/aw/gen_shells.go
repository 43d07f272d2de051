package main

import (
	"fmt"

	"aw/cmd/internal/config"
	"aw/gen"
	"aw/wrap"

	"github.com/alecthomas/kong"
)

// genShellCmd serves fish, zsh and bash: the command's name is the shell's.
type genShellCmd struct {
	WrapAgents *bool `negatable:"" help:"Make plain claude, codex and the other known agents run under aw wrap."`
}

func (genShellCmd) Help() string {
	return `The hooks name the running command on its tab, and light the tab when a long one ends.

Examples, each for the end of its shell's start-up file:

	aw gen fish | source
	eval "$(aw gen zsh)"
	eval "$(aw gen bash --wrap-agents)"`
}

func (c genShellCmd) Run(ctx *kong.Context) error {
	settings, err := config.Load()
	if err != nil {
		warn(err) // A bad config must not keep a shell from starting.
	}
	opts := settings.Shell
	opts.Agents = wrap.Executables(settings.Wrap)
	if c.WrapAgents != nil {
		opts.WrapAgents = *c.WrapAgents
	}
	hooks, err := gen.Shell(ctx.Selected().Name, opts)
	if err != nil {
		return err
	}
	_, err = fmt.Print(hooks)
	return err
}
