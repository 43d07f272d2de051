package focus

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap"
)

// titleLimit is how long a new title may take to reach the desktop.
const titleLimit = time.Second

// focusWithoutGlue has the terminal select the tab and the desktop raise the window. It follows a RequestFocus.
func focusWithoutGlue(agent wrap.Agent) error {
	if err := arrive(agent); err != nil {
		return fmt.Errorf("%w; it is %s", err, emit.Place(agent.Place))
	}
	return nil
}

// placeOf asks the wrapper anew. The place is empty if the agent has gone.
func placeOf(agent wrap.Agent) emit.Place {
	now, _ := wrap.Find(strconv.Itoa(agent.PID))
	return now.Place
}

// arrive believes the pane's own focus reports, where it has them.
func arrive(agent wrap.Agent) error {
	hasFocus := func() bool {
		has, _ := placeOf(agent).Focus()
		return has
	}
	place := placeOf(agent)
	has, reportsFocus := place.Focus()
	if has {
		return nil
	}
	isInFront, tabErr := place.SelectTab()
	// The user who asks from another pane of the same Zellij is in its window.
	session := place["ZELLIJ_SESSION_NAME"]
	if isInFront || tabErr == nil && place.IsZellij() && session == os.Getenv("ZELLIJ_SESSION_NAME") {
		if reportsFocus && !waitFor(glueLimit, hasFocus) {
			return errWindowRefused
		}
		return nil
	}
	if tabErr != nil && place.IsZellij() {
		return tabErr // Its window would show another pane.
	}
	if place.IsWindow() {
		tabErr = nil
	}
	err := raiseTagged(agent.PID, place, hasFocus)
	switch {
	case reportsFocus && waitFor(glueLimit, hasFocus), !reportsFocus && err == nil:
		return nil
	case err == nil:
		return errWindowRefused
	}
	return cmp.Or(tabErr, err)
}

// raiseTagged focuses the window whose title has the pane's tag, which also shows that the pane is the one that it shows.
func raiseTagged(pid int, place emit.Place, hasArrived func() bool) (err error) {
	var found []window
	find := func() bool {
		found, err = desktopWindows(place.Tag())
		found = windowsOfPane(found, pid, place)
		return err != nil || len(found) > 0
	}
	waitFor(titleLimit, func() bool { return hasArrived() || find() })
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return errors.New("no window of this desktop shows it")
	}
	if err := found[0].focus(); err != nil {
		return err
	}
	if !waitFor(titleLimit, func() bool {
		return hasArrived() || find() && slices.ContainsFunc(found, func(w window) bool { return w.isFocused })
	}) {
		return errWindowRefused
	}
	return nil
}

// windowsOfPane goes by the process only if there is no tag, and only for a terminal that has one window and no tabs.
func windowsOfPane(all []window, pid int, place emit.Place) []window {
	if place.Tag() != "" {
		return slices.DeleteFunc(all, func(w window) bool { return !strings.Contains(w.title, place.Tag()) })
	}
	for p := range emit.Ancestry(pid) {
		if own := slices.DeleteFunc(slices.Clone(all), func(w window) bool { return w.pid != p.PID }); len(own) == 1 && place.IsWindow() {
			return own
		} else if len(own) > 0 {
			break
		}
	}
	return nil
}
