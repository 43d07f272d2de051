// Package shells holds the hooks for fish, zsh and bash.
//
// Each shell's folder has the same parts, which main.tmpl joins and puts the options in front of:
//
//   - send sets variables in the terminal.
//   - name finds the program that a command line runs.
//   - hooks runs before a command and at the prompt.
//   - agents makes the agents run under aw wrap.
//
// bash has two more. trap reads commands from the DEBUG trap, and install adds the hooks beside the user's own.
// The completion script stands alone.
package shells

import "embed"

// FS has a folder a shell.
//
//go:embed bash fish zsh
var FS embed.FS
