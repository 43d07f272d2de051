package doctor

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"aw/cmd/internal/setup"
	"aw/emit"
)

// terminal is the outermost one that can be told from here.
type terminal struct {
	name, version string
	// host is set for a terminal that aw has glue for.
	host setup.Host
	// isCertain says that more than $TERM speaks for it.
	isCertain bool
	// isRemote says that it is on the other side of ssh, where its glue is too.
	isRemote bool
	// wrapper is set where aw wrap itself shows the state.
	wrapper *emit.ReaderDescription
}

func (t terminal) isSupported() bool { return t.host.Name != "" }

func (t terminal) situation() setup.Situation {
	situation := setup.Situation{InTmux: inTmux()}
	if !t.isRemote {
		situation.Terminal, situation.IsCertain = t.host.Name, t.isCertain
	}
	return situation
}

func terminalHosts() []setup.Host {
	return slices.DeleteFunc(setup.Hosts(), func(host setup.Host) bool { return host.PaneVariable == "" })
}

func supportedTerminals() string {
	var titles []string
	for _, host := range terminalHosts() {
		titles = append(titles, host.Title)
	}
	slices.SortFunc(titles, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return setup.JoinWithOr(titles)
}

// recognize reads a text such as "kitty(0.41.1)", "xterm-kitty" or "WezTerm 20240203-110809-5046fc22".
func recognize(text string) terminal {
	for _, host := range terminalHosts() {
		if strings.Contains(strings.ToLower(text), host.Name) {
			return terminal{name: host.Title, version: setup.VersionIn(text), host: host}
		}
	}
	return terminal{name: strings.TrimSpace(text)}
}

// findTerminal trusts the terminal's reply to a query first, because variables are inherited from other terminals, and lost over ssh.
func findTerminal(reader *emit.ReaderOptions) terminal {
	var replies, reply, guess, ssh string
	if !inTmux() && reader != nil {
		replies = askTerminal(reader.Queries())
	} else if !inTmux() {
		replies = askTerminal("")
	}
	if reader != nil {
		if d, isReader := reader.Describe(replies); isReader {
			return terminal{name: d.Called, wrapper: &d}
		}
	}
	if inTmux() {
		// A pane keeps the variables that it started with, while its session has those of the latest client.
		reply, guess, ssh = tmuxFormat("#{client_termtype}"), tmuxFormat("#{client_termname}"), tmuxFormat("#{SSH_CONNECTION}")
	} else {
		reply, guess, ssh = nameIn(replies), terminalByVariables(), os.Getenv("SSH_CONNECTION")+os.Getenv("SSH_TTY")
	}
	t := recognize(cmp.Or(reply, guess))
	t.isRemote = ssh != ""
	t.isCertain = reply != "" || !inTmux() && os.Getenv(t.host.PaneVariable) != ""
	if t.isSupported() && t.version == "" && !t.isRemote {
		t.version = setup.Version(t.host.Name)
	}
	return t
}

func terminalByVariables() string {
	if term := os.Getenv("TERM"); recognize(term).isSupported() && !strings.EqualFold(os.Getenv("TERM_PROGRAM"), term) {
		return term
	}
	if program := os.Getenv("TERM_PROGRAM"); program != "" {
		return program + " " + os.Getenv("TERM_PROGRAM_VERSION")
	}
	for _, host := range terminalHosts() {
		if os.Getenv(host.PaneVariable) != "" {
			return host.Name
		}
	}
	return os.Getenv("TERM")
}

func (d *doctor) checkTerminal() {
	switch t := d.terminal; {
	case t.wrapper != nil:
		d.checkWrapperShows(*t.wrapper)
		return
	case !t.isSupported() && inTmux():
		d.pass("terminal", cmp.Or(t.name, "this terminal")+" has no glue, so tmux shows the states")
	case !t.isSupported() && d.config.Wrap.Reader == nil:
		d.warn("terminal", cmp.Or(t.name, "this terminal")+" shows no state, because wrap.show_state is false",
			"remove that setting, or use tmux, "+supportedTerminals())
	case !t.isSupported():
		d.warn("terminal", "aw shows no state where TERM is dumb or not set", "run this at the prompt of the terminal that your agents use")
	case t.version != "" && setup.Older(t.version, t.host.Oldest):
		d.fail("terminal", t.name+" "+t.version+" is too old", "upgrade it to "+t.host.Oldest+" or later")
	case t.isRemote:
		d.pass("terminal", strings.TrimSpace(t.name+" "+t.version)+", over ssh; run aw doctor on its own machine to check its glue")
	default:
		d.pass("terminal", t.name+" "+cmp.Or(t.version, "(version unknown; aw needs "+t.host.Oldest+")"))
	}
}

func (d *doctor) checkWrapperShows(shows emit.ReaderDescription) {
	table := "[terminals." + shows.Key + "]"
	if len(shows.Does) == 0 {
		d.warn("terminal", shows.Called+": aw wrap shows nothing here", "switch something on under "+table+" in the config file")
	} else {
		d.pass("terminal", shows.Called+" "+table+": aw wrap uses "+strings.Join(shows.Does, ", "))
	}
	if shows.Advice != "" {
		d.pass("terminal", "a setting that aw cannot check: "+shows.Advice)
	}
	if shows.Lacks != "" {
		d.warn("terminal", shows.Lacks, shows.Cure)
	}
}

// checkTmux checks the version. The entry in the table of hosts checks the rest.
func (d *doctor) checkTmux() {
	hosts := setup.Hosts()
	oldest := hosts[slices.IndexFunc(hosts, func(host setup.Host) bool { return host.Name == "tmux" })].Oldest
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
	case !setup.Older(version, oldest):
		d.pass("tmux", "version "+version)
	case inTmux():
		d.fail("tmux", "version "+version+" is too old", "upgrade it to "+oldest+" or later, and restart its server")
	default:
		d.warn("tmux", "version "+version+" is too old", "upgrade it to "+oldest+" or later")
	}
}

func inTmux() bool { return os.Getenv("TMUX") != "" }

func tmuxFormat(format string) string {
	out, _ := emit.TmuxOf(os.Getenv("TMUX")).Run("display-message", "-p", format)
	return strings.TrimSpace(out)
}
