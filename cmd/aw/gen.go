package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"

	"aw/cmd/internal/config"
	"aw/cmd/internal/setup"

	"github.com/alecthomas/kong"
)

type genCmd struct {
	// Plugins has a command for each of setup.Targets.
	kong.Plugins
	Skill      genSkillCmd      `cmd:"" help:"Print the skill that teaches an agent to hand work to others."`
	Man        genManCmd        `cmd:"" help:"Print the man page."`
	Completion genCompletionCmd `cmd:"" help:"Print the completions for a shell."`
}

func (genCmd) Help() string {
	return `What is printed is self-contained, with the config file's options built in.
To have it set up for you, use aw install.

Examples:

	aw gen wezterm >> ~/.wezterm.lua
	aw gen fish | source`
}

func newGenCmd() (c genCmd) {
	for _, target := range setup.Targets() {
		command := reflect.ValueOf(genTargetCmd{target})
		if target.IsShell {
			command = reflect.ValueOf(genShellCmd{target: target})
		}
		// kong reads a command's name and summary only from the tag of a struct's field.
		tag := reflect.StructTag(fmt.Sprintf(`cmd:"" name:%q help:%q`, target.Name, target.Summary))
		holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Command", Type: command.Type(), Tag: tag}}))
		holder.Elem().Field(0).Set(command)
		c.Plugins = append(c.Plugins, holder.Interface())
	}
	return c
}

type genTargetCmd struct{ target setup.Target }

type genShellCmd struct {
	target     setup.Target
	WrapAgents *bool `negatable:"" help:"Make plain claude, codex and the other known agents run under aw wrap."`
}

func (c genTargetCmd) Help() string { return c.target.Help }
func (c genShellCmd) Help() string  { return c.target.Help }
func (c genTargetCmd) Run() error   { return generate(c.target, nil) }
func (c genShellCmd) Run() error    { return generate(c.target, c.WrapAgents) }

// generate only warns of a fault in the config file, so that a shell still starts and a redirect never leaves empty glue.
func generate(target setup.Target, wrapAgents *bool) error {
	cfg, configErr := config.Load()
	if wrapAgents != nil {
		cfg.Shell.WrapAgents = *wrapAgents
	}
	report, err := target.Gen(os.Stdout, cfg)
	if (report != "" || err != nil) && stderrIsStdoutFile() {
		// After `>> CONFIG 2>&1`, any message would land in the user's config.
		if err != nil {
			return exitError{code: exitFailure}
		}
		return nil
	}
	if configErr != nil {
		warn(configErr)
	}
	if report != "" {
		warn(errors.New(report))
	}
	return err
}

func stderrIsStdoutFile() bool {
	stdout, err := os.Stdout.Stat()
	stderr, _ := os.Stderr.Stat()
	return err == nil && stdout.Mode().IsRegular() && os.SameFile(stdout, stderr)
}
