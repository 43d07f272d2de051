package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"
	"aw/cmd/internal/spawn"
	"aw/wrap"
)

type spawnCmd struct {
	Name     string   `placeholder:"NAME" help:"Call the agent this. HOST:NAME, or HOST: alone, starts it in tmux on another machine."`
	Split    bool     `help:"Split this pane, rather than open a tab."`
	Cwd      string   `placeholder:"DIR" help:"Start in this folder. The default is the present one, or on another machine the home."`
	Worktree string   `placeholder:"BRANCH" help:"Start in that branch's git worktree, which is made if need be and never deleted."`
	Prompt   *string  `placeholder:"TEXT" help:"Send this as its first prompt; - reads it from stdin."`
	Timeout  span     `default:"2m" placeholder:"TIME" help:"Stop waiting for it after this long (2m); 0 is never."`
	Command  []string `arg:"" passthrough:"partial" help:"The agent and its arguments, passed on as they are."`
}

func (spawnCmd) Help() string {
	return `Opens a tab in tmux, Zellij, kitty or WezTerm without taking the focus, runs the command there under aw wrap, and prints its name once it can be prompted. aw's flags come before the command. Exits 3 on a time-out, and 4 if the agent exits first.

Examples:

	aw spawn --name reviewer codex
	aw spawn --worktree fix-login --prompt 'Fix the login' claude --model opus`
}

// quickSpawned is what the new pane runs.
func quickSpawned(args []string) (bool, error) {
	if len(args) != 1 {
		return false, nil
	}
	return true, spawn.Launch(args[0])
}

func (c spawnCmd) Run() (err error) {
	// The last arguments are taken again, because kong changes bytes that are not UTF-8.
	if c.Command = os.Args[len(os.Args)-len(c.Command):]; c.Command[0] == "--" {
		c.Command = c.Command[1:]
	}
	if len(c.Command) == 0 {
		return exitError{exitUsage, errors.New("there is no command to run, as in aw spawn claude")}
	}
	if c.Prompt != nil {
		if *c.Prompt, err = promptText(*c.Prompt); err != nil {
			return err
		}
	}
	ctx, cancel := c.Timeout.context()
	defer cancel()
	agent, err := c.start(ctx)
	if err != nil {
		return withExitCode(err)
	}
	if c.Prompt != nil {
		if reached, err := agent.PromptWhenFree(ctx, *c.Prompt, false); err != nil {
			return waitError(agent.Name, reached.State, err)
		}
	}
	fmt.Println(agent.Name)
	return nil
}

func (c spawnCmd) start(ctx context.Context) (wrap.Agent, error) {
	host, name := onHost(c.Name)
	request := spawn.Request{Argv: c.Command, Name: name, Folder: c.Cwd, Worktree: c.Worktree, InheritsEnvironment: host == nil}
	note := func(text string) { warn(errors.New(text)) }
	if host != nil {
		if request.Folder = cmp.Or(c.Cwd, "~"); c.Split {
			return wrap.Agent{}, exitError{exitUsage, errors.New("--split needs a pane on the agent's machine; leave it out")}
		}
		return host.Spawn(ctx, request, note)
	}
	here, err := panes.In(roster.Environment())
	if errors.Is(err, panes.ErrNoHost) {
		err = fmt.Errorf("%w, so aw cannot open a tab; run this inside one of them, or run aw wrap in a tab of your own", err)
	}
	if err != nil {
		return wrap.Agent{}, err
	}
	return spawn.Start(ctx, request, func(ctx context.Context, argv []string) error { return here.Open(ctx, c.Split, argv) }, note)
}
