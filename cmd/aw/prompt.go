package main

import (
	"fmt"
	"io"
	"os"

	"aw/wrap"
)

type promptCmd struct {
	named
	Text    string `arg:"" help:"Up to 256 KiB; - reads it from stdin. Put -- before one that starts with a dash."`
	Wait    bool   `help:"Wait for the prompt's turn to stop, and print the state it stopped in."`
	Timeout span   `placeholder:"TIME" help:"Give up after this long, such as 30s or 10m. The default is never."`
}

func (promptCmd) Help() string {
	return `Exits 0 once the agent has taken the prompt. Exits 5, having submitted nothing, if the agent shows a dialog or a draft, or does not take the text; 3 on a time-out, after which nothing is submitted; and 4 if the agent exits. With --wait, a turn that is under way ends before the prompt is sent.

Example:

	aw prompt reviewer 'Review the last commit' --wait && aw read reviewer`
}

func (c promptCmd) Run() error {
	agent, err := wrap.Find(c.Name)
	if err != nil {
		return err
	}
	if c.Text == "-" {
		text, err := io.ReadAll(io.LimitReader(os.Stdin, 2*wrap.MaxPrompt+1))
		if err != nil {
			return err
		}
		c.Text = string(text)
	}
	ctx, cancel := c.Timeout.context()
	defer cancel()
	reached, err := agent.Prompt(ctx, c.Text, c.Wait)
	if err == nil && c.Wait {
		fmt.Println(reached.State)
	}
	return waitError(agent.Name, reached.State, err)
}
