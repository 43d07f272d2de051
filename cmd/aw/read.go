package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"
	"aw/wrap"
)

type readCmd struct {
	Name  string `arg:"" optional:"" help:"The agent's name in aw list, its branch, or its process id. HOST:NAME is on another machine."`
	Last  bool   `help:"Print the agent's whole last reply, as it wrote it."`
	Pane  string `placeholder:"ID" help:"Print any pane of tmux, Zellij, kitty or WezTerm instead. aw list --panes gives the ids."`
	Above uint16 `placeholder:"N" help:"Also print up to N lines that have scrolled off the top; 500 of an agent's are kept."`
}

func (readCmd) Help() string {
	return `Reading marks nothing as seen. A screen holds only the end of a long reply, so scripts want --last. That exits 1 if the last turn has not ended or has no reply, and warns if it had only the screen to go by.

Examples:

	aw read claude --last
	aw read --pane tmux:%3 --above 200`
}

func (c readCmd) Run() error {
	var text string
	var err error
	switch {
	case (c.Name == "") == (c.Pane == ""):
		return exitError{exitUsage, errors.New("give either an agent's name or --pane (see aw read --help)")}
	case c.Last && (c.Pane != "" || c.Above > 0):
		return exitError{exitUsage, errors.New("--last prints a reply and no screen, so it takes neither --pane nor --above")}
	case c.Pane != "":
		text, err = c.readPane(context.Background())
	default:
		text, err = c.readAgent()
	}
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	return err
}

func (c readCmd) readAgent() (text string, err error) {
	agent, err := named{c.Name}.find()
	if err != nil {
		return "", err
	}
	if c.Last {
		text, err = readReply(agent)
	} else {
		text, err = agent.Read(int(c.Above))
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", agent.Name, err)
	}
	return text, nil
}

func readReply(agent wrap.Agent) (string, error) {
	reply, err := agent.LastReply()
	if err != nil {
		return "", err
	}
	if reply.Doubt != "" {
		warn(fmt.Errorf("%s: %s", agent.Name, reply.Doubt))
	}
	return strings.TrimSuffix(reply.Text, "\n") + "\n", nil
}

func (c readCmd) readPane(ctx context.Context) (string, error) {
	host, id := onHost(c.Pane)
	if host != nil {
		return host.ReadPane(ctx, id, int(c.Above))
	}
	if strings.Contains(id, ":") { // A short id means what it does in aw list --all, even if several hosts of its kind run.
		list, _ := roster.Load(ctx, roster.Sources{Hosts: roster.Hosts()})
		id = roster.LongID(list.Rows, id)
	}
	pane, err := panes.Locate(id, roster.Environment())
	if err != nil {
		return "", err
	}
	return pane.Read(ctx, int(c.Above))
}
