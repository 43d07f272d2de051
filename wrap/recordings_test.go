package wrap

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/engine"
)

// take is a recording in memory.
type take struct {
	header cast.Header
	events []cast.Event
}

func loadTake(t testing.TB, path string) take {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader, err := cast.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	// The recordings were made in UTC, and a reset time must not depend on where the tests run.
	loaded := take{header: reader.Header}
	loaded.header.Env = map[string]*string{"TZ": new("UTC")}
	for event, err := range reader.Events() {
		if err != nil {
			t.Fatal(err)
		}
		loaded.events = append(loaded.events, event)
	}
	return loaded
}

func (k take) replay(t testing.TB, agent string) []Change {
	t.Helper()
	var file bytes.Buffer
	writer, err := cast.NewWriter(&file, k.header)
	for _, event := range k.events {
		if err == nil {
			err = writer.Write(event)
		}
	}
	var changes []Change
	if err == nil {
		_, err = Replay{Recording: &file, Agent: agent, OnChange: func(c Change) { changes = append(changes, c) }}.Run(DefaultOptions())
	}
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

// without drops the hooks, and every output that the pattern matches, even across events.
func (k take) without(sequence string) take {
	pattern, unfinished := regexp.MustCompile(`\x1b\](`+sequence+`);[^\a\x1b]*(\a|\x1b\\)`), regexp.MustCompile(`\x1b(\][^\a\x1b]*\x1b?)?\z`)
	kept, carried := take{header: k.header}, ""
	for _, event := range k.events {
		if event.Kind == cast.Output {
			text := pattern.ReplaceAllString(carried+event.Data, "")
			carried = unfinished.FindString(text)
			event.Data = strings.TrimSuffix(text, carried)
		}
		if event.Kind != cast.Marker || !strings.HasPrefix(event.Data, string(engine.Hook)) {
			kept.events = append(kept.events, event)
		}
	}
	return kept
}

// stretch is a time for which the script that drove the agent knew its state; "any" is for none.
type stretch struct {
	from, to float64
	state    emit.State
}

func (k take) stretches() []stretch {
	var all []stretch
	for _, event := range k.events {
		if word, ok := strings.CutPrefix(event.Data, "state="); ok && event.Kind == cast.Marker {
			if len(all) > 0 {
				all[len(all)-1].to = event.At.Seconds()
			}
			all = append(all, stretch{event.At.Seconds(), 1e9, emit.State(word)})
		}
	}
	return all
}

// allowance is the seconds, on the recording's clock, that a state may take to show; the agent's own lag counts.
var allowance = map[emit.State]float64{emit.Waiting: 0.5, emit.Working: 1, emit.Error: 1.5, emit.Limited: 1.5, emit.Done: 2.5, emit.Idle: 2.5}

// missed lists the stretches whose state did not show in time.
func missed(truth []stretch, changes []Change) (faults []string) {
	for _, s := range truth {
		shown := s.state == "any"
		for i, c := range changes {
			held := i+1 == len(changes) || changes[i+1].T > s.from
			shown = shown || c.State == s.state && held && c.T <= s.from+allowance[s.state]
		}
		if !shown {
			faults = append(faults, fmt.Sprintf("%s from %.1f s is late or missing", s.state, s.from))
		}
	}
	return faults
}

// untrue lists the changes that no stretch bears out, and those that call the user twice for one.
func untrue(truth []stretch, changes []Change) (faults []string) {
	const lead = 1 // An agent may show a state just before the script marks it.
	called := map[int]string{}
	for _, c := range changes {
		at := slices.IndexFunc(truth, func(s stretch) bool {
			return c.T >= s.from-lead && c.T < s.to && (s.state == c.State || s.state == "any")
		})
		needy := c.State.Spec().Need > 0
		onItsWay := slices.ContainsFunc(truth, func(s stretch) bool { return c.T >= s.from && c.T < s.from+allowance[s.state] })
		switch {
		case at < 0 && (needy || c.T >= truth[0].from && !onItsWay && c.Reason != "key:typed"):
			faults = append(faults, fmt.Sprintf("%s at %.1f s (%s) is untrue", c.State, c.T, c.Reason))
		case at >= 0 && needy && truth[at].state != "any":
			if episode, before := called[at]; before && episode != c.Episode {
				faults = append(faults, fmt.Sprintf("%s at %.1f s is a second episode", c.State, c.T))
			}
			called[at] = c.Episode
		}
	}
	return faults
}

func recordings(t testing.TB) []string {
	paths, err := filepath.Glob("../testdata/recordings/*/*.cast.gz")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	return paths
}

// nameOf returns a recording's name, such as claude/turn.
func nameOf(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".cast.gz")
}

// A reading is one replay of a recording, with some of its evidence taken away.
type reading struct {
	evidence string
	changes  []Change
}

const genericRules = "the generic rules alone"

func readingsOf(t testing.TB, whole take) []reading {
	return []reading{
		{"all evidence", whole.replay(t, "")},
		{"no hooks", whole.without("none").replay(t, "")},
		{"the screen alone", whole.without("7501|[012]|9;4").replay(t, "")},
		{genericRules, whole.without("7501|[012]").replay(t, "unheard-of")},
	}
}

// TestGoldenRecordings holds each recording to its golden file, and to the states that its script marked.
func TestGoldenRecordings(t *testing.T) {
	for _, path := range recordings(t) {
		t.Run(nameOf(path), func(t *testing.T) {
			t.Parallel()
			whole := loadTake(t, path)
			truth, readings := whole.stretches(), readingsOf(t, whole)
			compareWithGolden(t, nameOf(path), readings)
			for _, r := range readings {
				faults := untrue(truth, r.changes)
				if r.evidence == genericRules {
					faults = falseFinishes(truth, r.changes)
				} else {
					faults = append(faults, missed(truth, r.changes)...)
				}
				for _, fault := range faults {
					t.Errorf("with %s: %s", r.evidence, fault)
				}
			}
		})
	}
}

func TestOutputSplitAnywhereGivesTheSameStates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	paths := recordings(t)
	for range 12 {
		path := paths[random.IntN(len(paths))]
		whole := loadTake(t, path)
		split := take{header: whole.header}
		for _, event := range whole.events {
			for rest := []rune(event.Data); len(rest) > 0; {
				size := len(rest)
				if event.Kind == cast.Output {
					size = min(size, 1+random.IntN(40))
				}
				event.Data, rest = string(rest[:size]), rest[size:]
				split.events = append(split.events, event)
			}
		}
		if got, want := split.replay(t, ""), whole.replay(t, ""); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s in pieces gives\n%+v, and whole\n%+v", path, got, want)
		}
	}
}

func BenchmarkReplay(b *testing.B) {
	turn := loadTake(b, "../testdata/recordings/gemini/turn.cast.gz")
	for b.Loop() {
		turn.replay(b, "")
	}
}

// restyled replaces the bullets and spinners that the rules were written for, as a new release might.
func (k take) restyled() take {
	others := map[rune]rune{
		'●': '◈', '⏺': '◈', '•': '∙', '◦': '∘', '✦': '✧', '○': '◌', '◉': '◍', '◎': '⊚', '▣': '▤', '⬝': '▫',
		'✢': '✣', '✳': '✤', '✶': '✥', '✻': '❉', '✽': '❊', '◐': '◴', '◑': '◷', '⊶': '⊸', '⊷': '⊹',
	}
	swap := func(r rune) rune {
		switch {
		case r > 0x2800 && r <= 0x28ff:
			return '▖' + r%10
		case r >= '🌑' && r <= '🌘':
			return '🕐' + r - '🌑'
		}
		return cmp.Or(others[r], r)
	}
	changed := take{k.header, slices.Clone(k.events)}
	for i, event := range changed.events {
		if event.Kind == cast.Output {
			changed.events[i].Data = strings.Map(swap, event.Data)
		}
	}
	return changed
}

func TestOtherBulletsAndSpinnersGiveNoFalseFinish(t *testing.T) {
	for _, path := range recordings(t) {
		t.Run(nameOf(path), func(t *testing.T) {
			t.Parallel()
			whole := loadTake(t, path)
			for _, fault := range falseFinishes(whole.stretches(), whole.without("7501").restyled().replay(t, "")) {
				t.Error(fault)
			}
		})
	}
}

func falseFinishes(truth []stretch, changes []Change) []string {
	return slices.DeleteFunc(untrue(truth, changes), func(fault string) bool { return !strings.HasPrefix(fault, "done") })
}
