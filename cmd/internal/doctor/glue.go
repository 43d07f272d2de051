package doctor

import (
	"os"
	"path/filepath"

	"aw/cmd/internal/setup"
)

// settledSince is the first pi that tells a turn's end from a retry.
const settledSince = "0.80.4"

func (d *doctor) checkGlue(name string) {
	status := d.machine.Status(name)
	switch {
	case status.Fault != "":
		d.fail(name, status.Fault, status.Cure)
	case status.Installed:
		d.checkInstalled(name, status)
	case name == d.terminal.target && !isRemote():
		d.fail(name, "no glue in "+status.File+", so its tabs show nothing", "run: aw install "+name)
	case status.Found || name == filepath.Base(os.Getenv("SHELL")):
		d.warn(name, "not set up; "+whatIsMissed(name), "run: aw install "+name)
	}
}

func (d *doctor) checkInstalled(name string, status setup.Status) {
	switch name {
	case "pi":
		if version := d.machine.Version(name); version != "" && setup.Older(version, settledSince) {
			d.fail(name, "version "+version+" has no event agent_settled, so a turn's end goes unreported", "upgrade pi to "+settledSince+" or later")
			return
		}
	case "tmux":
		if inTmux() && tmuxFormat("#{@aw_glyph}") == "" {
			d.warn(name, "set up, but this server has not loaded it", "run: tmux source-file "+status.File)
			return
		}
	}
	d.pass(name, "set up and current in "+status.File)
}

func whatIsMissed(name string) string {
	switch name {
	case "wezterm", "kitty":
		return "its tabs show nothing"
	case "tmux":
		return "its own status line shows nothing, but the terminal's tab does"
	case "fish", "zsh", "bash":
		return "its commands show nothing"
	}
	return "it shows only under aw wrap"
}

// isRemote reports a login over ssh, whose terminal has its glue on another machine.
func isRemote() bool { return os.Getenv("SSH_CONNECTION") != "" || os.Getenv("SSH_TTY") != "" }
