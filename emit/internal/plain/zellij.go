package plain

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// These versions are written as Zellij's reply has them.
const (
	zellijNamesTabs       = 4400
	zellijFocusesPanes    = 4401
	zellijHearsOuterFocus = 4500
	zellijShowsTitles     = 4500
)

// zellijTries allows for a command that succeeds without an answer or an effect, as one may while another runs.
const zellijTries = 4

// zellijPane reaches a pane of Zellij through its command line.
type zellijPane struct {
	session, id string
	version     func() int
	tab         tabNamer
}

// zellijAt returns nil if the place is in no Zellij of this machine.
func zellijAt(p Place) *zellijPane {
	if p["ZELLIJ_SESSION_NAME"] == "" || p["ZELLIJ_PANE_ID"] == "" {
		return nil
	}
	return &zellijPane{session: p["ZELLIJ_SESSION_NAME"], id: p["ZELLIJ_PANE_ID"], version: sync.OnceValue(zellijVersion)}
}

func zellijVersion() int {
	out, _ := run("zellij", "--version") // One that cannot be run counts as old.
	return versionIn(out)
}

func (r *Reader) zellijPane() *zellijPane {
	if r.worker.zellij == nil {
		r.worker.zellij = zellijAt(r.Place())
	}
	return r.worker.zellij
}

func (z *zellijPane) action(args ...string) (string, error) {
	return run(append([]string{"zellij", "--session=" + z.session, "action"}, args...)...)
}

func (z *zellijPane) list(args ...string) (out string, err error) {
	for try := 0; try < zellijTries && err == nil && strings.TrimSpace(out) == ""; try++ {
		out, err = z.action(args...)
	}
	return out, err
}

func (z *zellijPane) hearsOuterFocus() bool { return z.version() >= zellijHearsOuterFocus }

// isFocused says that some client has its keys in the pane.
func (z *zellijPane) isFocused() bool {
	clients, _ := z.list("list-clients")
	for line := range strings.Lines(clients) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[1] == "terminal_"+z.id {
			return true
		}
	}
	return false
}

func selectInZellij(p Place) error {
	z := zellijAt(p)
	if z == nil {
		return errNoWay
	}
	for try := 0; !z.isFocused(); try++ {
		switch {
		case z.version() < zellijFocusesPanes:
			return errors.New("before 0.44.1, Zellij has no way to go to a pane")
		case try == zellijTries:
			return fmt.Errorf("no client of Zellij has gone there; if there is none, run zellij attach %s", z.session)
		}
		_, _ = z.action("focus-pane-id", "terminal_"+z.id) // It also fails if an earlier try has worked after all.
	}
	return nil
}
