package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"aw/cmd/internal/remote"
	"aw/cmd/internal/roster"
	"aw/wrap"
)

type focusCmd struct {
	Name string `arg:"" help:"The agent, as aw list names it, or a pane's id from aw list --all."`
}

func (focusCmd) Help() string {
	return `Works in tmux, in WezTerm and kitty once aw's glue is installed, and in other terminals where they or the desktop
(sway, Hyprland, X11) have a way. It marks the agent seen.
If the pane cannot be brought to the front, it exits 1 and says where the agent is.

Examples:

	aw focus claude
	aw focus tmux:%3`
}

func (c focusCmd) Run() error {
	ctx := context.Background()
	agent, notWrapped := find(ctx, c.Name)
	switch {
	case notWrapped != nil:
		return c.focusUnwrapped(ctx, notWrapped)
	case agent.Via() != "":
		return c.focusRemote(ctx, agent)
	}
	return roster.Focus(ctx, roster.Row{Wrapper: &agent})
}

// focusRemote goes to the pane of this machine that shows an agent of another.
func (c focusCmd) focusRemote(ctx context.Context, agent wrap.Agent) error {
	host, _ := onHost(c.Name)
	list, _ := roster.Load(ctx, roster.Sources{Hosts: roster.Hosts(), Machines: remote.Hosts{host}}) // This machine's wrappers do not matter.
	i := slices.IndexFunc(list.Rows, func(r roster.Row) bool { return r.Wrapper != nil && r.Wrapper.PID == agent.PID && r.Host == agent.Host })
	if i < 0 {
		return errors.Join(fmt.Errorf("%s has exited", agent.Name), list.Trouble)
	}
	return roster.Focus(ctx, list.Rows[i])
}

// focusUnwrapped looks for the name among all else that tabs show. notWrapped says why no wrapper has it.
func (c focusCmd) focusUnwrapped(ctx context.Context, notWrapped error) error {
	list, _ := roster.Load(ctx, roster.Sources{Hosts: roster.Hosts()}) // Find has met the same error.
	row, found, err := roster.Find(list.Rows, c.Name)
	switch {
	case err != nil:
		return err
	case found:
		return roster.Focus(ctx, row)
	case roster.IsPaneID(c.Name):
		return errors.Join(fmt.Errorf("no pane %q shows anything; aw list --all gives those that do", c.Name), list.Trouble)
	}
	return errors.Join(notWrapped, list.Trouble)
}
