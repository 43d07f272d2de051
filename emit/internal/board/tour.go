package board

import (
	"slices"
	"time"
)

// Tour is where the jump key has been since the user last went somewhere without it.
type Tour struct {
	Visited []string `json:"visited"`
	// Last is the pane that the key went to last.
	Last string `json:"last"`
}

// Next returns the pane that the jump key goes to from the pane here, or "" if no other needs the user.
// Each record's ID must name its pane. The key goes by need, and comes to no record twice until it has been to all.
func (t *Tour) Next(records []Record, here string, now time.Time) string {
	if here != t.Last {
		t.Visited = nil
	}
	records = slices.Clone(records)
	slices.SortStableFunc(records, func(a, b Record) int { return a.Read(now).Compare(b.Read(now)) })
	var stops []Record
	for _, r := range records {
		switch {
		case r.Read(now).State.Spec().Need == 0:
		case r.ID == here:
			t.visit(r, now)
		case !slices.ContainsFunc(stops, func(stop Record) bool { return stop.ID == r.ID }):
			stops = append(stops, r)
		}
	}
	if len(stops) == 0 {
		return ""
	}
	next := slices.IndexFunc(stops, func(r Record) bool { return !slices.Contains(t.Visited, markKey(r, now)) })
	if next < 0 {
		t.Visited, next = nil, 0
	}
	t.visit(stops[next], now)
	t.Last = stops[next].ID
	return t.Last
}

func (t *Tour) visit(r Record, now time.Time) {
	if key := markKey(r, now); !slices.Contains(t.Visited, key) {
		t.Visited = append(t.Visited, key)
	}
}
