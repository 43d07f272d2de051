package live

import (
	"errors"
	"os"
	"time"

	"aw/emit"
	"aw/wrap/internal/engine"
)

const (
	// placeWithin is how long a new state waits to learn the agent's folder and branch. Later news is announced by itself.
	placeWithin = 50 * time.Millisecond
	// lookAfter is how long after output or a key aw looks at them. With neither it does not look.
	lookAfter = time.Second
	// relabelGap is the least time between two announcements that only bring a new title, branch or name.
	relabelGap = time.Second
)

// label adds what only a live run knows to a record.
func (r *run) label(info *emit.Info) {
	place := r.place.Last()
	info.Name, info.Cwd, info.Project, info.Branch = r.name, place.Folder, place.Project, place.Branch
	info.Host = r.host
}

// lookAround comes before each change of state, so that its notice names the right branch.
func (r *run) lookAround() {
	r.host, _ = os.Hostname() // It is read each time, because a Mac's name follows its network.
	r.place.Look(placeWithin)
}

// relabel brings the current record up to date, and has it announced again if that has changed it. Its episode stays.
func (r *run) relabel() {
	if r.current.State == "" || !r.isReading() {
		return
	}
	if info := r.engine.Current(); info.State != "" && info != r.current {
		due := r.relabelledAt.Add(relabelGap)
		if due.Before(r.now) {
			due, r.relabelledAt = r.now, r.now
		} else if r.repeatAt.IsZero() {
			r.relabelledAt = due
		}
		r.current, r.repeatAt = info, engine.Earliest(r.repeatAt, due)
	}
}

// Rename gives the agent a name that no other has.
func (w *Wrapper) Rename(name string) error {
	if name == "" || name != (emit.Info{Name: name}).Clean().Name {
		return errors.New("that is no name")
	}
	return w.listener.Rename(name, func() error {
		return w.do(answerWithin, func(r *run) {
			r.name = name
			r.relabel()
		})
	})
}
