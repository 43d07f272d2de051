package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"text/tabwriter"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"

	"golang.org/x/term"
)

type listCmd struct {
	JSON    bool `help:"Print an array, with the fields of aw_info and each wrapper's process id. With --watch or --summary, an object a line."`
	All     bool `help:"Add all else that a tab or a status line shows, and the agents of other machines, and give each pane's id."`
	Panes   bool `help:"List every pane of tmux, Zellij, kitty and WezTerm instead, for aw read --pane."`
	Watch   bool `help:"Keep running, and print a line at each change."`
	Summary bool `help:"Print one line for a bar, such as ◆2 ●1."`
}

func (listCmd) Help() string {
	return `Lists the agents that run under aw wrap on this machine, those that need you first. --all adds those with only hooks,
remote ones, those of the machines under [hosts], and shell commands. A done or an error that you have seen shows as idle, as on its tab. Listing marks nothing seen.

Examples:

	aw list
	aw list --json | jq -r '.[] | select(.state == "waiting") | .name'
	aw list --all --summary --watch`
}

func (c listCmd) Run() error {
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // A pipe has none.
	format := listing.Format{Width: max(width, 0), All: c.All, JSON: c.JSON, Summary: c.Summary}
	if !c.JSON || c.Summary {
		format.Glyphs = hostOptions().Glyph
	}
	var sources roster.Sources
	if c.All {
		sources = roster.Sources{Hosts: roster.Hosts(), Machines: otherMachines()}
	}
	if c.Panes {
		return c.listPanes()
	}
	if c.Watch {
		// The hosts' watchers have files to remove, so no signal may simply kill aw.
		ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
		defer stop()
		lists, err := roster.Follow(ctx, sources)
		if err != nil {
			return err
		}
		return format.Watch(ctx, os.Stdout, lists, warn)
	}
	patience := time.Hour
	if !c.JSON && !c.Summary {
		patience = latecomersAfter
	}
	var table listing.Table
	for list, err := range roster.Gather(context.Background(), sources, patience) {
		if list.Trouble != nil && !list.Partial {
			defer warn(list.Trouble)
		}
		switch {
		case err != nil:
		case c.JSON || c.Summary:
			err = format.Print(os.Stdout, list.Rows, time.Now())
		case len(list.Rows) > 0:
			err = table.Add(os.Stdout, format, list.Rows, time.Now())
		case !list.Partial:
			fmt.Fprintln(os.Stderr, "No agents are running. Start one with: aw wrap claude")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// latecomersAfter is when a table is printed without the machines that have yet to answer. Their rows follow.
const latecomersAfter = 700 * time.Millisecond

func (c listCmd) listPanes() error {
	if c.Watch || c.Summary {
		return exitError{exitUsage, errors.New("--panes takes neither --watch nor --summary")}
	}
	all, trouble := panes.All(context.Background())
	if trouble != nil {
		defer warn(trouble)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(append([]panes.Listed{}, all...))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PANE\tWHERE\tTITLE")
	for _, pane := range all {
		fmt.Fprintf(table, "%s\t%s\t%s\n", pane.ID, pane.Where, pane.Title)
	}
	return table.Flush()
}
