package main

import (
	"fmt"

	"aw/cmd/internal/config"
	"aw/gen"
)

// genCmd has a field a target; each target's type lives in a gen_*.go file.
type genCmd struct {
	// Terminals.
	WezTerm genWezTermCmd `cmd:"" name:"wezterm" help:"Add aw to a WezTerm config, or print its Lua module."`
	Kitty   genKittyCmd   `cmd:"" help:"Print the watcher that draws kitty's tabs."`

	// Multiplexers.
	Tmux genTmuxCmd `cmd:"" help:"Print the config that draws tmux's status line."`

	// Shells.
	Fish genShellCmd `cmd:"" help:"Print the hooks for fish."`
	Zsh  genShellCmd `cmd:"" help:"Print the hooks for zsh."`
	Bash genShellCmd `cmd:"" help:"Print the hooks for bash."`

	// Agents.
	Claude   genClaudeCmd   `cmd:"" help:"Print the hooks for Claude Code's settings."`
	Gemini   genGeminiCmd   `cmd:"" help:"Print the hooks for Gemini CLI's settings."`
	OpenCode genOpenCodeCmd `cmd:"" name:"opencode" help:"Print the plugin for OpenCode."`
	Pi       genPiCmd       `cmd:"" help:"Print the extension for pi."`

	// The manual.
	Man        genManCmd        `cmd:"" help:"Print the man page."`
	Completion genCompletionCmd `cmd:"" help:"Print the completions for a shell."`
}

func (genCmd) Help() string {
	return `What is printed is self-contained, with the config file's options built in.
To have it set up for you, use aw install.

Examples:

	aw gen wezterm >> ~/.wezterm.lua
	aw gen fish | source`
}

// printHostGlue prints what generate makes of the config file's options.
func printHostGlue(generate func(gen.HostOptions) (string, error)) error {
	text, err := generate(hostOptions())
	if err != nil {
		return err
	}
	_, err = fmt.Print(text)
	return err
}

// hostOptions are the config file's. A fault in it is a warning, so that a redirect never leaves empty glue.
func hostOptions() gen.HostOptions {
	cfg, err := config.Load()
	if err != nil {
		warn(err)
	}
	return cfg.Host
}
