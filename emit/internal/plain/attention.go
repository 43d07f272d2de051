package plain

import "time"

// attention is what the terminal's input says about where the user is.
type attention struct {
	// isAsked says that the agent has focus reports switched on, and hasReported that one has ever come.
	isAsked, hasReported bool
	// hasFocus needs a report or a key since they were switched on: the user may have left before that.
	hasFocus bool
	// touchedAt is the time of the last key, click or scroll, and cameAt that of the last report of the focus's return.
	touchedAt, cameAt time.Time
}

// Focused takes a focus report.
func (r *Reader) Focused(has bool) {
	r.change(func(now time.Time) {
		r.attention.hasReported, r.attention.hasFocus = true, has
		if has {
			r.attention.cameAt = now
		} else {
			r.pane.LookAway()
		}
		if r.focusWord() == focusIn {
			r.canvas.tag = ""
		}
	})
}

// Touched takes a key, or else a click or a scroll, which a window may get without having the focus.
func (r *Reader) Touched(isKey bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, before := r.now(), r.attention.hasFocus
	r.attention.touchedAt, r.attention.hasFocus = now, before || isKey
	// Most keys change nothing, and must cost nothing.
	if seen, _ := r.pane.Look(now, 0, false); len(seen) > 0 || r.attention.hasFocus != before {
		r.worker.noteSeen(seen)
		r.draw(now)
		r.nudge()
	}
}

// knowsFocus says that a report would come if the pane lost the focus.
func (r *Reader) knowsFocus() bool {
	return r.attention.isAsked && (r.attention.hasReported || r.terminal.reportsFocus)
}

// focusWord is what aw focus is told.
func (r *Reader) focusWord() string {
	switch {
	case !r.knowsFocus() || r.terminal.name == zellij:
		return ""
	case r.attention.hasFocus:
		return focusIn
	}
	return focusOut
}

// sight is how sure the reader is that the user looks at the pane.
type sight int

const (
	outOfSight sight = iota
	// perhapsInSight is a pane that was in use a moment ago, in a window that may have lost the focus since.
	// Its notice is put off, but not dropped.
	perhapsInSight
	inSight
)

const (
	// recentUse is how long after a key a pane is perhaps in sight.
	recentUse = 20 * time.Second
	// startUpTime is how long after the start it is, in a terminal that has yet to report on the focus.
	startUpTime = 10 * time.Second
	// arrivalTime is how long the return of the focus counts, on top of the time that the user must look.
	arrivalTime = 2 * time.Second
)

// sightInZellij allows for Zellij, which does not report that the user has gone to another tab.
// Before 0.45 it does not report that they have gone to another window either.
func (a attention) sightInZellij(z *zellijPane, seenDelay time.Duration, now time.Time) sight {
	switch {
	case !a.hasFocus || z != nil && !z.isFocused():
		return outOfSight
	case now.Sub(a.cameAt) < seenDelay+arrivalTime, z != nil && a.isAsked && z.hearsOuterFocus():
		return inSight
	case z != nil && now.Sub(a.touchedAt) < recentUse:
		return perhapsInSight
	}
	return outOfSight
}
