package doctor

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"aw/cmd/internal/setup"
)

const oldestTmux = "3.3"

// terminal is the outermost one that can be told from here.
type terminal struct {
	name, version string
	// target and oldest are set for a terminal that aw has glue for.
	target, oldest string
}

func (t terminal) isSupported() bool { return t.target != "" }

// recognize reads a text such as "kitty(0.41.1)", "xterm-kitty" or "WezTerm 20240203-110809-5046fc22".
func recognize(text string) terminal {
	switch lower, version := strings.ToLower(text), setup.VersionIn(text); {
	case strings.Contains(lower, "kitty"):
		return terminal{name: "kitty", version: version, target: "kitty", oldest: "0.31"}
	case strings.Contains(lower, "wezterm"):
		return terminal{name: "WezTerm", version: version, target: "wezterm", oldest: "20240203"}
	}
	return terminal{name: strings.TrimSpace(text)}
}

// findTerminal trusts the terminal's own word first: variables are inherited from other terminals, and lost over ssh.
func findTerminal(machine *setup.Machine) terminal {
	var t terminal
	if inTmux() {
		t = recognize(cmp.Or(tmuxFormat("#{client_termtype}"), tmuxFormat("#{client_termname}")))
	} else {
		t = recognize(cmp.Or(askTerminal(), terminalByVariables()))
	}
	if t.isSupported() && t.version == "" && !isRemote() {
		t.version = machine.Version(t.target)
	}
	return t
}

func terminalByVariables() string {
	switch program := os.Getenv("TERM_PROGRAM"); {
	case os.Getenv("TERM") == "xterm-kitty":
		return "kitty"
	case program != "":
		return program + " " + os.Getenv("TERM_PROGRAM_VERSION")
	case os.Getenv("KITTY_WINDOW_ID") != "":
		return "kitty"
	case os.Getenv("WEZTERM_PANE") != "":
		return "WezTerm"
	}
	return os.Getenv("TERM")
}

func (d *doctor) checkTerminal() {
	t := d.terminal
	switch {
	case !t.isSupported():
		d.warn("terminal", fmt.Sprintf("%s is not known to be kitty or WezTerm, whose tabs aw draws on", cmp.Or(t.name, "this terminal")),
			"use one of those, or tmux's own status line (aw install tmux)")
	case t.version != "" && setup.Older(t.version, t.oldest):
		d.fail("terminal", t.name+" "+t.version+" is too old", "upgrade it to "+t.oldest+" or later")
	case isRemote():
		d.pass("terminal", strings.TrimSpace(t.name+" "+t.version)+", over ssh; run aw doctor on its own machine to check its glue")
	default:
		d.pass("terminal", t.name+" "+cmp.Or(t.version, "(version unknown; aw needs "+t.oldest+")"))
	}
	if os.Getenv("STY") != "" || os.Getenv("ZELLIJ") != "" {
		d.warn("terminal", "screen and zellij do not pass aw's variables on", "run agents outside them, or in tmux")
	}
}

func (d *doctor) checkTmux() {
	version := setup.VersionIn(setup.Probe("tmux", "-V"))
	if inTmux() {
		server := tmuxFormat("#{version}")
		if server == "" {
			d.fail("tmux", "$TMUX is set, but its server does not answer", "put the tmux that runs this server on the PATH, or unset TMUX")
			return
		}
		version = setup.VersionIn(server)
	}
	switch {
	case version == "":
	case !setup.Older(version, oldestTmux):
		d.pass("tmux", "version "+version)
	case inTmux():
		d.fail("tmux", "version "+version+" is too old", "upgrade it to "+oldestTmux+" or later, and restart its server")
	default:
		d.warn("tmux", "version "+version+" is too old", "upgrade it to "+oldestTmux+" or later")
	}
}

func inTmux() bool { return os.Getenv("TMUX") != "" }

func tmuxFormat(format string) string {
	return strings.TrimSpace(setup.Probe("tmux", "display-message", "-p", format))
}
