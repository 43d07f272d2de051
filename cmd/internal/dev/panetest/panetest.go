// Package panetest reads the listings of the terminals that a test has started.
package panetest

import (
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/cmd/internal/panes"
)

// Listing is what the terminals of one home show.
type Listing struct {
	panes.Source
	t testing.TB
}

// Of returns the listing that an aw in the home would get.
func Of(t testing.TB, home *termtest.Home) Listing {
	return Listing{panes.TerminalsOf(home.Dir, home.Dir), t}
}

// WaitFor polls until the tabs are as wanted, in the form "2 api [waiting seen done] [] / 3 web [idle]", and returns them.
func (l Listing) WaitFor(want string) (tabs []panes.Tab) {
	l.t.Helper()
	termtest.Poll(l.t, func() (err error) {
		if tabs, err = l.Tabs(l.t.Context()); err == nil && outline(tabs) != want {
			err = fmt.Errorf("the listing is %q; want %q", outline(tabs), want)
		}
		return err
	})
	return tabs
}

func outline(tabs []panes.Tab) string {
	var lines []string
	for _, tab := range tabs {
		line := strings.TrimSpace(fmt.Sprintf("%s %d %s", tab.Group, tab.Number, tab.Title))
		for _, pane := range tab.Panes {
			var states []string
			for _, record := range pane.Records {
				if record.Seen {
					states = append(states, "seen")
				}
				if record.Unread {
					states = append(states, "unread")
				}
				states = append(states, string(record.State))
			}
			line += fmt.Sprint(" ", states)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " / ")
}

// Pane polls until a pane is listed with at least this many records.
func (l Listing) Pane(id, records int) (found panes.Pane) {
	l.t.Helper()
	termtest.Poll(l.t, func() error {
		tabs, err := l.Tabs(l.t.Context())
		for _, tab := range tabs {
			for _, found = range tab.Panes {
				if found.ID == strconv.Itoa(id) && len(found.Records) >= records {
					return nil
				}
			}
		}
		return fmt.Errorf("no pane %d with %d records in %+v (%v)", id, records, tabs, err) //nolint:errorlint // err may be nil.
	})
	return found
}

// Changes counts the calls that Watch makes from now on.
func (l Listing) Changes() *atomic.Int64 {
	l.t.Helper()
	var count atomic.Int64
	if err := l.Watch(l.t.Context(), func() { count.Add(1) }); err != nil {
		l.t.Fatal(err)
	}
	return &count
}
