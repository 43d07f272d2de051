package board

import (
	"cmp"
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

// maxPast is how many seen episodes a pane remembers.
const maxPast = 8

// markKey names what the user's mark belongs to.
func markKey(r Record, now time.Time) string {
	reading := r.Unmarked(now)
	return r.ID + " " + string(reading.State) + " " + reading.Episode
}

// Look tells the pane that the user is looking at it. It marks seen, and returns, the records that have been
// looked at for the delay. If others are still lit, wait is the time after which to look again.
func (p *Pane) Look(now time.Time, delay time.Duration) (seen []Record, wait time.Duration) {
	for _, e := range p.all() {
		if !e.Visible {
			e.LookedSince, e.Pinned = 0, false
			continue
		}
		if e.Pinned || !e.EndsWhenSeen(now) {
			continue
		}
		e.LookedSince = cmp.Or(e.LookedSince, now.UnixMilli())
		if left := time.UnixMilli(e.LookedSince).Add(delay).Sub(now); left > 0 {
			wait = max(wait, left)
		} else {
			p.mark(e, true, now)
			seen = append(seen, e.Record)
		}
	}
	return seen, wait
}

// AwaitsLook says that a record is lit which a Look would start to time.
func (p *Pane) AwaitsLook(now time.Time) bool {
	return slices.ContainsFunc(p.all(), func(e *Entry) bool {
		return e.Visible && !e.Pinned && e.LookedSince == 0 && e.EndsWhenSeen(now)
	})
}

// LookAway tells the pane that nobody is looking at it.
func (p *Pane) LookAway() {
	for _, e := range p.all() {
		e.LookedSince, e.Pinned = 0, false
	}
}

// Mark marks an episode seen or unread, on the word of another reader. An unread record stays lit until
// the user has looked away and come back.
func (p *Pane) Mark(episode string, seen bool, now time.Time) {
	for _, e := range p.all() {
		reading := e.Unmarked(now)
		rests := reading.State.Spec().UntilSeen || reading.State == protocol.Idle
		if rests && (episode == reading.Episode || episode == e.Episode) {
			p.mark(e, seen, now)
		}
	}
}

func (p *Pane) mark(e *Entry, seen bool, now time.Time) {
	e.Seen, e.Unread, e.Pinned, e.LookedSince = seen, !seen, !seen, 0
	key := markKey(e.Record, now)
	p.Past = slices.DeleteFunc(p.Past, func(past string) bool { return past == key })
	if seen {
		p.Past = append(p.Past[max(len(p.Past)-maxPast+1, 0):], key)
	}
}
