package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"

	"golang.org/x/term"
)

type listCmd struct {
	JSON    bool `help:"Print an array, with the fields of aw_info and each wrapper's process id. With --watch or --summary, an object a line."`
	All     bool `help:"Add all else that a tab or a status line shows, and give each pane's id."`
	Watch   bool `help:"Keep running, and print a line at each change."`
	Summary bool `help:"Print one line for a bar, such as ◆2 ●1."`
}

func (listCmd) Help() string {
	return `Lists the agents that run under aw wrap on this machine, those that need you first. --all adds those with only hooks,
remote ones and shell commands. A done or an error that you have seen shows as idle, as on its tab. Listing marks nothing seen.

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
	var hosts []panes.Source
	if c.All {
		hosts = roster.Hosts()
	}
	if c.Watch {
		// The hosts' watchers have files to remove, so no signal may simply kill aw.
		ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
		defer stop()
		lists, err := roster.Follow(ctx, hosts)
		if err != nil {
			return err
		}
		return format.Watch(ctx, os.Stdout, lists, warn)
	}
	list, err := roster.Load(context.Background(), hosts)
	if err != nil {
		return err
	}
	if list.Trouble != nil {
		warn(list.Trouble)
	}
	if len(list.Rows) == 0 && !c.JSON && !c.Summary {
		fmt.Fprintln(os.Stderr, "No agents are running. Start one with: aw wrap claude")
		return nil
	}
	return format.Print(os.Stdout, list.Rows, time.Now())
}
