package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

type answerCmd struct {
	named
	Answer  string  `arg:"" help:"yes, no, or the number of an option."`
	Episode *string `placeholder:"ID" help:"Answer only the dialog of this episode, as aw get --json gave it."`
}

func (answerCmd) Help() string {
	return `yes approves this once, and never for good. Exits 0 once the dialog has closed. Exits 5, having sent no answer, if the agent asks nothing, if another dialog has taken its place, if a key was pressed there, or if the agent's rules have no keys for it.

Examples:

	aw answer claude yes
	aw answer claude 2 --episode "$episode"`
}

func (c answerCmd) Run() error {
	word, episode := strings.ToLower(c.Answer), ""
	if number, err := strconv.Atoi(word); err == nil && number > 0 {
		word = strconv.Itoa(number)
	} else if word != "yes" && word != "no" {
		return exitError{exitUsage, fmt.Errorf("%q is no answer; give yes, no or the number of an option", c.Answer)}
	}
	if c.Episode != nil {
		// A script whose variable is unset must not answer whatever happens to be open.
		if episode = *c.Episode; episode == "" {
			return exitError{exitUsage, errors.New("--episode is empty; give the episode that aw get --json prints")}
		}
	}
	agent, err := c.find()
	if err != nil {
		return err
	}
	return waitError(agent.Name, agent.State, agent.Answer(context.Background(), word, episode))
}
