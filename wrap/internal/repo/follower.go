package repo

import (
	"sync"
	"time"

	"aw/wrap/internal/journal"
)

// Place is a folder, and what is checked out there.
type Place struct {
	Folder string
	Checkout
}

// Follower keeps up with where a program works. A network mount can hang for ever, so each look is taken
// on a goroutine of its own, and no second one starts before it has ended. Any goroutine may use a Follower.
type Follower struct {
	// Folder returns the program's folder, or "" if that cannot be told. It may block.
	Folder func() string
	// Moved, if set, is called when a look has found something new.
	Moved func()

	mu    sync.Mutex
	place Place
	// ended is closed at the end of the look that is under way, and nil while there is none.
	ended chan struct{}
	began time.Time
	// isStale says that another look was asked for during that one.
	isStale bool
}

// Last returns what the latest look has found.
func (f *Follower) Last() Place {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.place
}

// Look returns the place as it is now or, if that takes too long, as it was. The time counts from
// the start of the look, so one that hangs is waited for only once.
func (f *Follower) Look(within time.Duration) Place {
	f.mu.Lock()
	if f.isStale = true; f.ended == nil {
		f.ended, f.began = make(chan struct{}), time.Now()
		go f.catchUp()
	}
	ended, left := f.ended, within-time.Since(f.began)
	f.mu.Unlock()
	select {
	case <-ended:
	case <-time.After(left):
	}
	return f.Last()
}

func (f *Follower) catchUp() {
	for f.goesOn() {
		journal.Guard("repo", func() {
			place := f.Last()
			if folder := f.Folder(); folder != place.Folder {
				place.Folder = folder
				f.keep(place) // The folder is known even if its repository hangs.
			}
			place.Checkout = Of(place.Folder)
			f.keep(place)
		})
	}
}

// goesOn says whether another look is wanted, and otherwise tells those who wait.
func (f *Follower) goesOn() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.isStale {
		f.isStale = false
		return true
	}
	close(f.ended)
	f.ended = nil
	return false
}

func (f *Follower) keep(place Place) {
	f.mu.Lock()
	isNew := place != f.place
	f.place = place
	f.mu.Unlock()
	if isNew && f.Moved != nil {
		f.Moved()
	}
}
