// Package shells holds the hooks for fish, zsh and bash.
//
// Each shell's folder has the same parts: send (variables to the terminal), name (a command line to
// the program that it runs), hooks (before a command and at the prompt) and agents (running them under
// aw wrap). bash also has install, which shares its hooks with their other users. main.tmpl puts the
// options in front and joins the parts. The completion script stands alone.
package shells

import "embed"

// FS has a folder a shell.
//
//go:embed bash fish zsh
var FS embed.FS
