// Package roster is the one list of all that this machine's tabs and status lines show, and of its wrapped agents.
package roster

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"aw/cmd/internal/panes"
	"aw/emit"
	"aw/wrap"
)

// Row is an agent, a shell's command or a variable.
type Row struct {
	emit.Record
	// Key names the row for as long as it is listed, whatever else about it changes.
	Key string
	// Wrapper is nil unless the agent runs under an aw wrap that can be reached.
	Wrapper *wrap.Agent
	// Spot is nil unless a host shows it.
	Spot *Spot

	// aliases are all the names by which sources know it. Any of them finds the row in the next list.
	aliases []string
}

// Spot is where a host shows a record.
type Spot struct {
	Tab    *panes.Tab
	Pane   *panes.Pane
	Record panes.Record
	// ID is the pane's name for the user, such as tmux:%3. It names the instance too if several have rows.
	ID string
}

// Label is what the row is called in a list.
func (r Row) Label() string {
	switch {
	case r.Name != "" || r.Agent != "":
		return cmp.Or(r.Name, r.Agent)
	case r.Spot != nil:
		return r.Spot.ID
	}
	return "?"
}

// Shown is the state as a tab draws it.
func (r Row) Shown(now time.Time) emit.State { return r.Read(now).State }

// Needs says that the row calls for the user.
func (r Row) Needs(now time.Time) bool { return r.Shown(now).Spec().Need > 0 }

// Where names the row's tab or window, and the tmux inside it if there is one.
func (r Row) Where() string {
	if r.Spot == nil {
		return r.via()
	}
	where := TabName(r.Spot.Tab)
	if inner := r.Spot.Record.Tmux; inner != nil {
		where += " › " + emit.Line(strings.Trim(inner.Host+":"+inner.Session, ":"), maxLabel)
	}
	return where
}

// via names the host through which the row's wrapper is reached, if it is on another machine.
func (r Row) via() string {
	if r.Wrapper == nil {
		return ""
	}
	return r.Wrapper.Via()
}

// PaneID is empty if the row's pane is not known.
func (r Row) PaneID() string {
	if r.Spot != nil {
		return r.Spot.ID
	}
	if r.Wrapper != nil && r.Wrapper.Place["ZELLIJ_SESSION_NAME"] != "" { // Zellij lists no records.
		pane, _ := panes.In(r.Wrapper.Place)
		return pane.ID()
	}
	return ""
}

const maxLabel = 64

// TabName gives a tab's host and number, as in "kitty 2" or "tmux main:2".
func TabName(tab *panes.Tab) string {
	if tab.Group == "" {
		return fmt.Sprintf("%s %d", tab.Host, tab.Number)
	}
	return fmt.Sprintf("%s %s:%d", tab.Host, emit.Line(tab.Group, maxLabel), tab.Number)
}

// Entry is a row as scripts get it. Its first fields are those of a wrap.Agent.
type Entry struct {
	emit.Info
	PID     int    `json:"pid,omitempty"`
	Seen    bool   `json:"seen"`
	Wrapped bool   `json:"wrapped"`
	Pane    string `json:"pane,omitempty"`
	Where   string `json:"where,omitempty"`
	Session string `json:"session,omitempty"`
	Tab     string `json:"tab,omitempty"`
}

// Entry gives the state as it is shown, so that scripts and the tab bar agree.
func (r Row) Entry(now time.Time) Entry {
	e := Entry{Info: r.Info, Seen: r.Seen, Wrapped: r.Wrapper != nil, Pane: r.PaneID(), Where: r.Where()}
	e.State = r.Shown(now)
	if r.Wrapper != nil {
		e.PID = r.Wrapper.PID
	}
	if r.Spot != nil {
		e.Session, e.Tab = r.Spot.Tab.Group, r.Spot.Tab.Title
		if inner := r.Spot.Record.Tmux; inner != nil {
			e.Session = cmp.Or(inner.Session, e.Session)
		}
	}
	return e
}

// NextReset is the time until a limit ends, which changes a state with no event. It is 0 if there is none to come.
func NextReset(rows []Row, now time.Time) (next time.Duration) {
	for _, r := range rows {
		if wait := time.Unix(r.Until, 0).Sub(now); wait > 0 && (next == 0 || wait < next) {
			next = wait
		}
	}
	return next
}

// IsRemote says that the row is on another machine.
func (r Row) IsRemote() bool {
	host, _ := os.Hostname()
	return r.via() != "" || r.Host != "" && r.Host != host
}
