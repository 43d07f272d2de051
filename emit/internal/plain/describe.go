package plain

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/notify"
)

// Description says what the wrapper does in the terminal of this process.
type Description struct {
	// Key is the name of the terminal's table in the config file, and Called is its name for people.
	Key, Called string
	// Does lists what the user gets there.
	Does []string
	// Advice names the settings that this needs, and Lacks says what is missing for certain, with its Cure.
	Advice, Lacks, Cure string

	courier courier
}

// Queries returns what Describe needs the terminal to be asked, besides its name.
func (o Options) Queries() string {
	if o.terminal(clues{getenv: os.Getenv}).notices == byOSC99 {
		return noticesQuery
	}
	return ""
}

// Describe takes all that the terminal has replied, which is nothing if it could not be asked.
// It is false where the wrapper is not the reader.
func (o Options) Describe(replies string) (d Description, isReader bool) {
	_, name, _ := strings.Cut(replies, "\x1bP>|")
	name, _, _ = strings.Cut(name, "\x1b")
	c := clues{getenv: os.Getenv, reply: name}
	c.isSilent = replies != "" && c.isInDoubt()
	t := o.terminal(c)
	if isOutOfBounds() || t.hasGlue {
		return d, false
	}
	if t.notices == byOSC99 && replies != "" && !strings.Contains(replies, "\x1b]99;i=aw:") {
		t.notices = byDesktop
	}
	d = Description{Key: t.name, Called: t.called, Advice: t.advice, courier: t.courier(o.Notices, notify.CanSend(o.Notices))}
	d.Lacks, d.Cure = t.tabNameFault()
	for _, f := range t.features {
		if f != tabName || d.Lacks == "" {
			d.Does = append(d.Does, map[feature]string{
				title: "the title", bell: "the urgency hint", progress: "progress on the tab", tabName: "the tab's name", tabColor: "the tab's colour",
				sessionStatus: "the status dot", agentStatus: "Warp's agent status", programStatus: "OSC 7501 if it answers",
			}[f])
		}
	}
	switch way := d.courier.way; {
	case d.courier.canSend():
		d.Does = append(d.Does, "notices by "+map[string]string{
			byOSC9: "OSC 9", byOSC99: "OSC 99", byOSC777: "OSC 777", byDesktop: "the desktop", byBell: "the bell", byCommand: "notices.command",
		}[way])
	case len(o.Notices.States) > 0 && t.notices != byNothing:
		d.Lacks = "no notice can reach you, because there is no desktop to show one"
		d.Cure = `set notices.command, or wrap.terminal, or notices = "bell" under [terminals.` + t.name + "]"
	}
	return d, true
}

// tabNameFault says why the tab cannot be named, if it is to be.
func (t terminal) tabNameFault() (fault, cure string) {
	_, err := exec.LookPath("dbus-send")
	switch {
	case !t.has(tabName):
	case t.name == zellij && os.Getenv("ZELLIJ_PANE_ID") == "":
		return "only the pane shows the state, because Zellij runs on another machine", "start ssh with aw wrap there"
	case t.name == zellij && zellijVersion() < zellijNamesTabs:
		return "only the pane shows the state, because no Zellij 0.44 or later is on the PATH", "upgrade Zellij"
	case t.name == konsole && t.isRemote:
		return "across ssh, the tab shows the state only if it follows the title", "put %w into the remote tab title format of Konsole's profile"
	case t.name == konsole && err != nil:
		return "the tab cannot be named without dbus-send", "install it, or put %w into the tab title format of Konsole's profile"
	}
	return "", ""
}

// SendTest sends a notice in the way that the wrapper would. out leads to the terminal.
func (d Description) SendTest(out io.Writer) (err error) {
	if !d.courier.canSend() {
		return errors.New("notices are switched off here, or have nowhere to go")
	}
	test := board.Notice{Event: board.Notified, Title: "aw test notice", Body: "Notices reach you."}
	d.courier.send(test, nil, func(p []byte) { _, err = out.Write(p) })
	return err
}
