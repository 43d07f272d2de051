package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"aw/cmd/internal/config"
	"aw/cmd/internal/setup"

	"golang.org/x/term"
)

// setupFlags are shared by install and uninstall.
type setupFlags struct {
	Targets []string `arg:"" optional:"" name:"target" help:"${targets}."`
	Yes     bool     `short:"y" help:"Make the change without asking."`
	DryRun  bool     `short:"n" help:"Show the change and make none."`
}

type installCmd struct {
	setupFlags
	WrapAgents  *bool `negatable:"" help:"Make the shells run plain claude, codex and the other agents under aw wrap."`
	MuteAgents  *bool `negatable:"" help:"Switch off the agents' own desktop notifications."`
	Skill       *bool `negatable:"" help:"Give the agents a skill that teaches them to hand work to other agents."`
	ShowLoneTab *bool `negatable:"" help:"Make kitty show its tab bar, and so the glyph, in a window with one tab."`
}

func (installCmd) Help() string {
	return `With no target, sets up all that it finds. It shows the change, asks, and backs up each file first.
Run it again after changing the config file or upgrading aw: running terminals and tmux take the change at once.

Examples:

	aw install
	aw install --yes --wrap-agents kitty fish claude`
}

func (c installCmd) Run() error {
	return c.run(settings(), setup.Request{Choices: setup.Choices{WrapAgents: c.WrapAgents, MuteAgents: c.MuteAgents, ShowLoneTab: c.ShowLoneTab, Skill: c.Skill}})
}

func (f setupFlags) run(cfg config.Config, request setup.Request) error {
	machine, err := setup.NewMachine(cfg)
	if err != nil {
		return err
	}
	request.Targets, request.Yes, request.DryRun, request.Out = f.Targets, f.Yes, f.DryRun, os.Stdout
	if term.IsTerminal(int(os.Stdin.Fd())) {
		answers := bufio.NewScanner(os.Stdin)
		request.Ask = func(question string) bool { return ask(answers, question) }
	}
	err = machine.Run(request)
	if _, ok := errors.AsType[setup.UsageError](err); ok {
		return exitError{exitUsage, err}
	}
	return err
}

// ask writes to stderr, so that the question shows when the output goes to a file.
func ask(answers *bufio.Scanner, question string) bool {
	for {
		fmt.Fprintf(os.Stderr, "\n%s [y/N] ", question)
		if !answers.Scan() {
			fmt.Fprintln(os.Stderr)
			return false
		}
		switch strings.ToLower(strings.TrimSpace(answers.Text())) {
		case "y", "yes":
			return true
		case "", "n", "no":
			return false
		}
	}
}
