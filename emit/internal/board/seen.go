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
// Of a tmux in the pane, wholeWindow counts all panes on the screen, and not only the one that has the keys.
func (p *Pane) Look(now time.Time, delay time.Duration, wholeWindow bool) (seen []Record, wait time.Duration) {
	for _, e := range p.all() {
		if !e.IsInSight(wholeWindow) {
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

// IsInSight says that the record counts as looked at while its pane does.
func (r Record) IsInSight(wholeWindow bool) bool { return r.HasKeys() || r.Visible && wholeWindow }

// AwaitsLook says that a record is lit which a Look would start to time.
func (p *Pane) AwaitsLook(now time.Time, wholeWindow bool) bool {
	return slices.ContainsFunc(p.all(), func(e *Entry) bool {
		return e.IsInSight(wholeWindow) && !e.Pinned && e.LookedSince == 0 && e.EndsWhenSeen(now)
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
		if e.rests(now) && (episode == e.Unmarked(now).Episode || episode == e.Episode) {
			p.mark(e, seen, now)
		}
	}
}

// MarkUnread lights the pane again, as the unread key does, and returns the record that it has lit.
// A pane with no resting record is given one.
func (p *Pane) MarkUnread(now time.Time) Record {
	all := p.all()
	i := slices.IndexFunc(all, func(e *Entry) bool { return e.HasKeys() && e.rests(now) })
	if i < 0 {
		p.Attention = shellEntry(protocol.Info{State: protocol.Done}, now)
		all, i = []*Entry{p.Attention}, 0
	}
	p.mark(all[i], false, now)
	return all[i].Record
}

// rests says that the record can be marked seen or unread.
func (r Record) rests(now time.Time) bool {
	state := r.Unmarked(now).State
	return state.Spec().UntilSeen || state == protocol.Idle
}

func (p *Pane) mark(e *Entry, seen bool, now time.Time) {
	e.Seen, e.Unread, e.Pinned, e.LookedSince = seen, !seen, !seen, 0
	key := markKey(e.Record, now)
	p.Past = slices.DeleteFunc(p.Past, func(past string) bool { return past == key })
	if seen {
		p.Past = append(p.Past[max(len(p.Past)-maxPast+1, 0):], key)
	}
}
