package main

import (
	"encoding/json"
	"fmt"
	"os"

	"aw/cmd/internal/deck"
	"aw/wrap"

	"golang.org/x/term"
)

type listCmd struct {
	JSON bool `help:"Print an array, with the fields of aw_info and each wrapper's process id."`
}

func (listCmd) Help() string {
	return `Lists the agents that run under aw wrap on this machine, those that need you first.
A done or an error that you have seen shows as idle, as on its tab. Listing marks nothing seen.

Examples:

	aw list
	aw list --json | jq -r '.[] | select(.state == "waiting") | .name'`
}

func (c listCmd) Run() error {
	agents, err := wrap.List()
	switch {
	case err != nil:
		return err
	case c.JSON:
		return json.NewEncoder(os.Stdout).Encode(append([]wrap.Agent{}, agents...))
	case len(agents) == 0:
		fmt.Fprintln(os.Stderr, "No agents are running. Start one with: aw wrap claude")
		return nil
	}
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // A pipe has none.
	return deck.List(os.Stdout, agents, hostOptions().Glyph, max(width, 0))
}
