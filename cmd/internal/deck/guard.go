package deck

import "time"

const (
	// readAfterChoice is how long something must have been on the screen before a key acts on it, if the user went to it.
	readAfterChoice = 400 * time.Millisecond
	// readAfterSurprise is that time for something that came by itself. It is longer than a reaction takes, and than
	// the usual delay before a held key repeats.
	readAfterSurprise = 800 * time.Millisecond
	// choiceLasts is how soon after a move the thing that appears still counts as chosen.
	choiceLasts = 300 * time.Millisecond
	// A key that acts stands alone: nothing is typed for quietBefore, nor for quietAfter. So it is no part of a word, of
	// a paste that the terminal did not mark, or of the repeats of a held key.
	quietBefore = 400 * time.Millisecond
	quietAfter  = 120 * time.Millisecond
)

// sight is what the screen shows for a key to act on.
type sight struct {
	// row is the key of the chosen row. It is empty while something covers that.
	row string
	// episode is that of the dialog in the preview, if there is one.
	episode string
	// whole says that all of that dialog is there.
	whole bool
}

// guard keeps a key from acting on something that the user has not had time to see. It has no clock.
type guard struct {
	sight   sight
	readyAt time.Time
	movedAt time.Time
	typedAt time.Time
	// pending is the key that acts at its time plus quietAfter, unless something happens first.
	pending *input
}

// show is called when a frame has been written. It says whether that cost a pending key.
func (g *guard) show(s sight, now time.Time) (dropped bool) {
	if s == g.sight {
		return false
	}
	if g.sight, g.readyAt = s, now.Add(readAfterSurprise); now.Sub(g.movedAt) < choiceLasts {
		g.readyAt = now.Add(readAfterChoice)
	}
	return g.drop()
}

// lookAgain starts the time afresh, as when the user has only now come to the deck's window.
func (g *guard) lookAgain(now time.Time) {
	if at := now.Add(readAfterChoice); at.After(g.readyAt) {
		g.readyAt = at
	}
}

func (g *guard) drop() (dropped bool) {
	dropped, g.pending = g.pending != nil, nil
	return dropped
}

// hasSeen says that the user has had time to read what is on the screen.
func (g *guard) hasSeen(at time.Time) bool { return g.sight.row != "" && !at.Before(g.readyAt) }

// isAlone says that a key does not follow other typing.
func (g *guard) isAlone(at time.Time) bool { return at.Sub(g.typedAt) >= quietBefore }

// press takes a key that would act on the agent, and says whether it is now pending.
func (g *guard) press(in input) bool {
	if g.pending = nil; g.hasSeen(in.at) && g.isAlone(in.at) {
		g.pending = &in
	}
	g.typedAt = in.at
	return g.pending != nil
}

// due returns the pending key, once its time has come.
func (g *guard) due(now time.Time) (in input, isDue bool) {
	if g.pending == nil || now.Before(g.pending.at.Add(quietAfter)) {
		return input{}, false
	}
	in, g.pending, g.movedAt = *g.pending, nil, time.Time{}
	return in, true
}
