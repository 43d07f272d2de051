package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"aw/wrap"
)

type promptCmd struct {
	named
	Text     string `arg:"" help:"Up to 256 KiB; - reads it from stdin. Put -- before one that starts with a dash."`
	Wait     bool   `help:"Wait for the prompt's turn to stop, and print the state it stopped in."`
	Check    bool   `help:"With --wait, exit 6 unless the turn ended in done."`
	WhenFree bool   `help:"Hold the prompt until the turn has ended, dialogs and all, or the limit has reset."`
	Timeout  span   `placeholder:"TIME" help:"Give up after this long, such as 30s or 10m. The default is never."`
}

func (promptCmd) Help() string {
	return `Exits 0 once the agent has taken the prompt. Exits 5, having submitted nothing, if the agent shows a dialog or a draft, or does not take the text; 3 on a time-out, after which nothing is submitted; and 4 if the agent exits. With --wait, a turn that is under way ends before the prompt is sent.

Example:

	aw prompt reviewer 'Review the last commit' --wait --check && aw read reviewer --last`
}

func (c promptCmd) Run() error {
	if c.Check && !c.Wait {
		return exitError{exitUsage, errors.New("--check needs --wait, since only then has the turn ended")}
	}
	agent, err := c.find()
	if err != nil {
		return err
	}
	text, err := promptText(c.Text)
	if err != nil {
		return err
	}
	ctx, cancel := c.Timeout.context()
	defer cancel()
	send := agent.Prompt
	if c.WhenFree {
		send = agent.PromptWhenFree
	}
	reached, err := send(ctx, text, c.Wait)
	if err != nil || !c.Wait {
		return waitError(agent.Name, reached.State, err)
	}
	if fmt.Println(reached.State); c.Check {
		return checkDone(agent.Name, reached)
	}
	return nil
}

// promptText reads stdin for a dash.
func promptText(argument string) (string, error) {
	if argument != "-" {
		return argument, nil
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, 2*wrap.MaxPrompt+1))
	return string(text), err
}
