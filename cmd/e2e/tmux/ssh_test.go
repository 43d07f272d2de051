package tmux_test

import (
	"strings"
	"testing"
)

// shellLine joins a command line for a pane's shell.
func shellLine(argv []string) string {
	var words []string
	for _, word := range argv {
		words = append(words, quote(word))
	}
	return strings.Join(words, " ")
}

// The far end cannot ask the local tmux for anything, so the pane must allow passthrough; aw's first set there sees to that.
func TestSetsCrossSSHFromInsideTmux(t *testing.T) {
	run(t, "set -g default-terminal tmux-256color", func(local scene) {
		far, ssh := local.home.StartTmux(local.Program, ""), local.home.StartSSH()
		local.Shell(first, "aw var running ''")
		local.Shell(first, shellLine(ssh("aw", "var", "project", "far")))
		local.client.WaitForVar("project", "far")

		local.Type(first, ". "+local.home.Write("attach", shellLine(ssh(far.Argv("attach")...))))
		far.WaitForFormat(first, "#{session_attached}", "1")
		far.Shell(far.NewWindow(), "aw var aw_state waiting")
		local.want(local.client, "waiting: %1 waiting")
	})
}
