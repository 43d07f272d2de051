package engine

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const (
	// lull is the silence that ends a frame.
	lull = 25 * time.Millisecond
	// frameGap is the least time between two readings of the screen.
	frameGap = 80 * time.Millisecond
	// longestBurst is how long output that never pauses goes unread.
	longestBurst = 250 * time.Millisecond
	// longestFrame is the same inside a synchronized update.
	longestFrame = time.Second
)

// frames decides when the screen is read, and keeps what the last reading found.
type frames struct {
	// firstUnread is zero while there has been no output since the last reading.
	firstUnread time.Time
	lastOutput  time.Time
	lastRead    time.Time
	skipUntil   time.Time

	evidence    detect.Evidence
	takesPastes bool
}

func (f *frames) noteOutput(now time.Time) {
	if f.lastOutput = now; f.firstUnread.IsZero() {
		f.firstUnread = now
	}
}

// frameDue returns when the screen is next to be read, or the zero time if it has not changed.
func (e *Engine) frameDue() time.Time {
	f := &e.frames
	switch {
	case f.firstUnread.IsZero():
		return time.Time{}
	case e.screen.MidFrame():
		return latest(f.firstUnread.Add(longestFrame), f.skipUntil)
	}
	due := Earliest(f.lastOutput.Add(lull), f.firstUnread.Add(longestBurst))
	return latest(latest(due, f.lastRead.Add(frameGap)), f.skipUntil)
}

// Deadline returns when Advance next has something to do, or the zero time for never.
func (e *Engine) Deadline() time.Time {
	frame, tick := e.frameDue(), e.tracker.Deadline()
	switch {
	case e.ended:
		return time.Time{}
	case !frame.IsZero() && tick.Before(e.frames.skipUntil):
		return frame // The tracker would take the frames that are skipped for a screen that stands still.
	}
	return Earliest(frame, tick)
}

// Advance does all that falls due up to now, each thing at its own time.
func (e *Engine) Advance(now time.Time) {
	for due := e.Deadline(); !due.IsZero() && !due.After(now); due = e.Deadline() {
		if due.Equal(e.frameDue()) {
			e.readScreen(latest(due, e.frames.lastOutput)) // An overlong frame may only just have ended.
		} else {
			e.tracker.Tick(due)
		}
	}
}

func (e *Engine) readScreen(now time.Time) {
	f, snapshot := &e.frames, e.screen.Snapshot()
	frame := detect.Frame{Snapshot: snapshot, Typed: e.tracker.Typed(), InTurn: e.tracker.Status().State == emit.Working, Red: e.screen.TakeRedText()}
	f.firstUnread, f.lastRead = time.Time{}, now
	f.evidence, f.takesPastes = e.reader.Read(frame), snapshot.BracketedPaste
	e.task.noteScreen(snapshot, e.tracker.HasBegun())
	if frame.InTurn {
		e.followReply()
	}
	e.tracker.Screen(now, f.evidence)
}

// Earliest returns the earlier of two deadlines, where the zero time means never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
