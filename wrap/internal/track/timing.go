package track

import "time"

const (
	// flashTime is the longest that a busy sign, a limit or a hook's word can last with nothing behind it.
	flashTime = 300 * time.Millisecond
	// drawTime is how long a screen can stay half drawn, and so look like a dialog.
	drawTime = 120 * time.Millisecond
	// repaintTime is how long a program takes to repaint after the user has done something.
	repaintTime = 500 * time.Millisecond
	// animationTime is the longest that a frame of an animation lasts. A clock ticks more slowly.
	animationTime = 600 * time.Millisecond
	// keyWindow is how soon after a key its effect, such as a denial or a menu, must show.
	keyWindow = 1500 * time.Millisecond
	// submitWindow is the same for an effect that takes longer, such as a hook or an exit.
	submitWindow = 3 * time.Second
	// stopTime is how long an interrupted agent may take to stop its tool.
	stopTime = 4 * time.Second
	// overruleTime is how long a busy screen must contradict a hook to be believed.
	overruleTime = time.Second
)

// never is the time of something that will not happen unless an event comes.
var never time.Time

// reached says that a time has come.
func reached(now, at time.Time) bool { return !at.IsZero() && !now.Before(at) }

// after returns the time when a span has passed since each of some moments.
func after(span time.Duration, moments ...time.Time) time.Time {
	return latest(moments...).Add(span)
}

func latest(moments ...time.Time) (last time.Time) {
	for _, at := range moments {
		if at.After(last) {
			last = at
		}
	}
	return last
}

// soonest returns the first of the moments that is still to come.
func soonest(now time.Time, moments ...time.Time) time.Time {
	next := never
	for _, at := range moments {
		if at.After(now) && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	return next
}

// earliest returns the first of the moments that is not never, whether or not it has passed.
func earliest(moments ...time.Time) time.Time { return soonest(never, moments...) }
