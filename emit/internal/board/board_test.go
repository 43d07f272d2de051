package board

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"aw/emit/internal/protocol"
)

// Property tests are seeded, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

var now = time.Unix(1e9, 5e8)

func TestASnapshotFitsAndLosesOnlyTheLeastNeedy(t *testing.T) {
	need := func(r Record) int { return r.Read(now).State.Spec().Need }
	rapid.Check(t, func(t *rapid.T) {
		var all []Record
		for i := range rapid.IntRange(1, 120).Draw(t, "panes") {
			info := protocol.Info{
				State:   rapid.SampledFrom(protocol.States()).Draw(t, "state").State,
				Message: strings.Repeat(rapid.SampledFrom([]string{"", "x", "<", "🙂"}).Draw(t, "letter"), protocol.MaxMessage),
			}
			all = append(all, Record{Info: info, ID: fmt.Sprint("%", i), Seen: rapid.Bool().Draw(t, "seen")})
		}
		vars := Snapshot{Panes: all}.Announcement(now)
		var sent Snapshot
		if err := json.Unmarshal([]byte(vars[0].Value), &sent); err != nil || vars[0].Check() != nil {
			t.Fatalf("%v, %v", err, vars[0].Check())
		}
		top := slices.MaxFunc(all, func(a, b Record) int { return rank(a, now) - rank(b, now) })
		if state := top.Read(now).State; vars[1].Value != string(state) || sent.State != state || !slices.Contains(sent.Panes, top) {
			t.Fatalf("the state is %s; want that of %+v", vars[1].Value, top)
		}
		isSent := func(r Record) bool {
			short := r
			short.Message = protocol.Line(r.Message, shortMessage)
			return slices.Contains(sent.Panes, r) || slices.Contains(sent.Panes, short)
		}
		for _, lost := range slices.DeleteFunc(all, isSent) {
			if slices.ContainsFunc(sent.Panes, func(kept Record) bool { return kept != top && need(kept) < need(lost) }) {
				t.Fatalf("%s was lost and a less needy one kept", lost.State)
			}
		}
	})
}

func TestACountdownStaysTheSameUntilTheNextChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		left := rapid.Int64Range(1, 4*24*3600).Draw(t, "seconds")
		e := Entry{Record: Record{Info: protocol.Info{State: protocol.Limited, Until: now.Unix() + left}}}
		next := NextChange([]Entry{e}, now)
		if !next.After(now) || e.Read(next.Add(-time.Millisecond)) != e.Read(now) {
			t.Fatalf("it changes before %v", next.Sub(now))
		}
		if left < 24*3600-60 && e.Read(next) == e.Read(now) {
			t.Fatalf("it has not changed after %v", next.Sub(now))
		}
	})
}

func TestAMarkOnALimitDoesNotCountForItsEnd(t *testing.T) {
	var p Pane
	for _, v := range protocol.Announcement(protocol.Info{State: protocol.Limited, Episode: "e", Until: now.Unix() + 60}) {
		p.Set(v, now)
	}
	p.Mark("e", true, now)
	later := now.Add(time.Hour)
	before := p.Shown()[0].Read(later).State
	p.Mark("e:reset", true, later)
	if after := p.Shown()[0].Read(later).State; before != protocol.Done || after != protocol.Idle {
		t.Fatalf("it shows %s, and once seen %s", before, after)
	}
}
