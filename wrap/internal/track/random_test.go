package track

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// event is one step of a random script, after some seconds have passed.
type event struct {
	seconds float64
	name    string
	do      func(*script) *script
}

func (e event) String() string { return fmt.Sprintf("\n+%.2f %s", e.seconds, e.name) }

// randomEvents returns events in any order, most of which no agent would send.
func randomEvents(seed uint64, count int) []event {
	random := rand.New(rand.NewPCG(seed, 0))
	signs := []detect.Sign{
		spinner, spinner, busyTitle, stillSpinner, motionOnly, approval, anyDialog, readyHint,
		doneLine, doneLine, errorLine, stoppedLine, limitLine, limitInFooter,
	}
	keys := []string{"go\r", "go\r", "/model\r", "\r", "a", "n", "\x1b", "\x03", "\x1a", "\x1b[B", "\x0f", "\x1b[I", "\x1b[5~", "\x1b[<0;1;1M"}
	says := []detect.Says{
		detect.Working, detect.Working, detect.Resumed, detect.Waiting, detect.Done, detect.Done, detect.Ready,
		detect.Interrupted, detect.Error, detect.Limited, detect.Withdrawn, detect.Unreadable,
	}
	source := pick(random, []detect.Source{"", detect.FromHook, detect.FromStatus, detect.FromState})
	var events []event
	for len(events) < count {
		e := event{seconds: pick(random, []float64{0, 0.07, 0.23, 0.41, 0.93, 2.57, 6.11, 71})}
		switch choice := random.IntN(10); {
		case choice < 2:
			e.name, e.do = "prompt", func(s *script) *script { return s.prompt() }
		case choice < 5:
			sign := pick(random, signs)
			screen := detect.Evidence{Prompt: sign.In != detect.InDialog && random.IntN(8) > 0}
			e.name, e.do = fmt.Sprint(sign.ID, " prompt=", screen.Prompt), func(s *script) *script { return s.show(screen, sign) }
		case choice < 8:
			key := pick(random, keys)
			e.name, e.do = fmt.Sprintf("%q", key), func(s *script) *script { return s.keys(key) }
		case source == "":
			continue
		default:
			report := reportOf(source, pick(random, says))
			e.name, e.do = report.Reason, func(s *script) *script { return s.report(report) }
		}
		events = append(events, e)
	}
	return events
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func TestDeadlinesAreTheOnlyTicksThatMatter(t *testing.T) {
	for seed := range uint64(1000) {
		events := randomEvents(seed, 12)
		plain, ticked := newScript(seed%2 == 0), newScript(seed%2 == 0)
		for _, e := range events {
			plain.wait(e.seconds)
			for at := ticked.now; at.Before(plain.now); at = at.Add(107*time.Millisecond + at.Sub(noon)/100) {
				ticked.waitUntil(at).Tick(at)
			}
			e.do(ticked.waitUntil(plain.now))
			e.do(plain)
		}
		if plain.said() != ticked.said() {
			t.Fatalf("seed %d: %v\ngives %s\nbut with more ticks %s", seed, events, plain.said(), ticked.said())
		}
	}
}

func TestEachPhaseShowsOnlyItsOwnStates(t *testing.T) {
	for seed := range uint64(2000) {
		events, s := randomEvents(seed, 25), newScript(seed%2 == 0)
		for i, e := range events {
			e.do(s.wait(e.seconds))
			if !slices.Contains(statesOf(s.phase), s.Status().State) {
				t.Fatalf("seed %d: %v\nleaves %T showing %q", seed, events[:i+1], s.phase, s.Status().State)
			}
			if next := s.phase.next(s.weigh(s.now, news{})); next.moves {
				t.Fatalf("seed %d: %v\nleaves %T on its way to %T", seed, events[:i+1], s.phase, next.phase)
			}
		}
		if s.wait(24*3600).Deadline() != never {
			t.Fatalf("seed %d: %v\nleaves %T still ticking a day later", seed, events, s.phase)
		}
	}
}

// statesOf returns the states that may show in a phase.
func statesOf(p phase) []emit.State {
	switch p := awake(p).(type) {
	case resting:
		return []emit.State{emit.Idle, emit.Done, emit.Error, emit.Unknown}
	case guessed:
		return statesOf(p.before)
	case working:
		return []emit.State{emit.Working, emit.Unknown}
	case ending:
		if p.before != nil {
			return statesOf(p.before)
		}
		return statesOf(working{})
	case asking:
		return []emit.State{emit.Waiting}
	case limited:
		return []emit.State{emit.Limited}
	}
	return []emit.State{""}
}
