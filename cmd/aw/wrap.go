package main

import (
	"flag"
	"io"

	"aw/wrap"
)

type wrapCmd struct {
	Agent   string   `placeholder:"NAME" help:"Use this agent's rules, whatever the command is called."`
	Name    string   `placeholder:"LABEL" help:"Call the agent this in notifications and in aw list."`
	Record  string   `placeholder:"FILE" help:"Record the output and the keys, as asciicast v2."`
	Command []string `arg:"" passthrough:"partial" help:"The agent and its arguments, passed on as they are."`
}

func (wrapCmd) Help() string {
	return `Runs the command as if aw were not there, and tells the terminal whether it is working, waiting or done.
Outside kitty, WezTerm and tmux, it puts the state into the title and sends the notices itself.
aw's flags come before the command. Where the input or the output is not a terminal, the command runs directly.

Examples:
  aw wrap claude --resume
  aw wrap --name api npx @openai/codex
  aw wrap --agent claude ssh box -t claude`
}

// quickWrap keeps kong's model out of a process that lives all day, and the agent's arguments byte for byte.
func quickWrap(args []string) (bool, error) {
	var c wrapCmd
	flags := flag.NewFlagSet("wrap", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.Agent, "agent", "", "")
	flags.StringVar(&c.Name, "name", "", "")
	flags.StringVar(&c.Record, "record", "", "")
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return false, nil
	}
	c.Command = flags.Args()
	return true, c.Run()
}

func (c *wrapCmd) Run() error {
	code, err := wrap.Run(wrap.Command{Argv: c.Command, Agent: c.Agent, Name: c.Name, Record: c.Record}, settings().Wrap)
	return exitError{code, err}
}
