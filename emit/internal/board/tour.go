package board

import (
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

// Tour is where the jump key has been since the user last went somewhere without it.
type Tour struct {
	Visited []string `json:"visited,omitempty"`
	// Origin is the pane in which the tour began, and Last the one that it went to last.
	Origin string `json:"origin,omitempty"`
	Last   string `json:"last,omitempty"`
}

// Next returns the record that the jump key goes to from the pane here. Each record's ID must name its pane.
// The key goes by need, and comes to no record twice until it has been to all. With nobody left to visit,
// the record has only the ID of the pane in which the tour began, or nothing if there is no tour.
func (t *Tour) Next(records []Record, here string, now time.Time) Record {
	t.resume(here)
	records = slices.Clone(records)
	slices.SortStableFunc(records, func(a, b Record) int { return a.Read(now).Compare(b.Read(now)) })
	var stops []Record
	for _, r := range records {
		switch {
		case r.Read(now).State.Spec().Need == 0:
		case r.ID == here && (r.Key == "" || r.HasKeys()):
			t.visit(r, now)
		case !slices.ContainsFunc(stops, func(stop Record) bool { return stop.ID == r.ID && stop.Key == r.Key }):
			stops = append(stops, r)
		}
	}
	next := slices.IndexFunc(stops, func(r Record) bool { return !slices.Contains(t.Visited, markKey(r, now)) })
	if next < 0 {
		// A second visit can do nothing about a limit.
		if !slices.ContainsFunc(stops, func(r Record) bool { return r.Read(now).State != protocol.Limited }) {
			return Record{ID: t.Back(here)}
		}
		t.Visited, next = nil, 0
	}
	t.visit(stops[next], now)
	t.Last = stops[next].ID
	return stops[next]
}

// Go notes a step of a tour that another reader leads.
func (t *Tour) Go(here, there string) {
	t.resume(here)
	t.Last = there
}

// Back ends the tour. It returns the pane in which that began, or "" if the user is there.
func (t *Tour) Back(here string) string {
	origin := t.Origin
	if *t = (Tour{}); origin == here {
		return ""
	}
	return origin
}

// resume begins a new tour unless the user is where the last one left them.
func (t *Tour) resume(here string) {
	if here != t.Last {
		*t = Tour{Origin: here}
	}
}

func (t *Tour) visit(r Record, now time.Time) {
	if key := markKey(r, now); !slices.Contains(t.Visited, key) {
		t.Visited = append(t.Visited, key)
	}
}
