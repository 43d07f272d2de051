package main

import (
	"context"
	"time"

	"aw/cmd/internal/roster"
)

type jumpCmd struct{}

func (jumpCmd) Help() string {
	return `Goes to the first row of aw list --all, as aw focus does, if it needs you. Bind it to a key of your desktop.
It exits 1 if no agent needs you, or if it cannot get there.

Example, in sway's config:

	bindsym $mod+y exec aw jump`
}

func (jumpCmd) Run() error {
	ctx := context.Background()
	list, err := roster.Load(ctx, roster.Sources{Hosts: roster.Hosts()})
	if err != nil {
		return err
	}
	if list.Trouble != nil {
		warn(list.Trouble)
	}
	row, err := roster.Neediest(list.Rows, time.Now())
	if err != nil {
		return err
	}
	return roster.Focus(ctx, row)
}
