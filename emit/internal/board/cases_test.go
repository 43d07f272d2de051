package board_test

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
	"aw/gen"
	"aw/testdata/glue/cases"
)

// terminal is the world of a case, with the board as its reader.
type terminal struct {
	options gen.HostOptions
	labels  map[string]string
	now     time.Time
	panes   map[string]*board.Pane
	titles  map[string]string
	active  string
	blurred bool
	tour    board.Tour
	desktop desktop
}

// TestCases plays the table that testdata/glue/README.md describes.
func TestCases(t *testing.T) {
	for _, c := range cases.For(t, "board") {
		t.Run(c.Name, func(t *testing.T) {
			term, checks := newTerminal(t, c.Options), 0
			for _, step := range c.Steps {
				got, want, isCheck := term.check(step)
				if isCheck {
					checks++
				} else if !term.play(step) {
					t.Fatalf("%s: the board cannot play %s %q", step.Where, step.Verb, step.Args)
				}
				if got != want {
					t.Fatalf("%s: %s\nwant %s\ngot  %s", step.Where, step.Verb, want, got)
				}
			}
			if checks == 0 {
				t.Fatal("the case checks nothing of the board")
			}
		})
	}
}

func newTerminal(t *testing.T, config string) *terminal {
	term := &terminal{options: gen.DefaultHostOptions(), now: time.Unix(cases.StartUnix, 0), panes: map[string]*board.Pane{}, active: "11"}
	term.titles = map[string]string{}
	for _, id := range strings.Fields("11 12 21 22 31 32 41 42") {
		term.panes[id] = &board.Pane{}
	}
	if err := toml.Unmarshal([]byte(config), &term.options); err != nil {
		t.Fatal(err)
	}
	// The labels, with the built-in ones, reach the board through tmux's glue.
	glue, err := gen.Tmux(term.options)
	if err != nil {
		t.Fatal(err)
	}
	var handed struct{ Labels map[string]string }
	text, _ := base64.StdEncoding.DecodeString(regexp.MustCompile(`@aw_options '(.*)'`).FindStringSubmatch(glue)[1])
	if err := json.Unmarshal(text, &handed); err != nil {
		t.Fatal(err)
	}
	term.labels = handed.Labels
	return term
}

func (term *terminal) play(step cases.Step) (known bool) {
	args, lasts := step.Args, 10*time.Millisecond
	switch step.Verb {
	case "timer", "notes", "desktop":
		return true // The board has no timers and keeps no journal, and its banners can always be closed.
	case "set":
		term.panes[args[0]].Set(protocol.Var{Name: args[1], Value: args[2]}, term.now)
	case "title":
		term.titles[args[0]] = args[1]
	case "close":
		delete(term.panes, args[0])
	case "look":
		term.active, term.blurred = args[0], false
	case "blur":
		term.blurred = true
	case "wait":
		lasts, _ = time.ParseDuration(args[0] + "s")
	case "pick":
		if row, _ := strconv.Atoi(args[0]); row > 0 {
			term.active = term.deck()[row-1].ID
		}
	case "press":
		if !term.press(args[0]) {
			return false
		}
	default:
		return false
	}
	term.pass(lasts)
	return true
}

// pass lets time go by, and stops at each moment that the board has asked for.
func (term *terminal) pass(lasts time.Duration) {
	for end := term.now.Add(lasts); ; {
		term.look()
		next := term.decideNotices()
		if term.now.Equal(end) {
			return
		}
		if term.now = end; !next.IsZero() && next.Before(end) {
			term.now = next
		}
	}
}

func (term *terminal) press(chord string) (known bool) {
	switch pane := term.panes[term.active]; chord {
	case "alt+ctrl+y":
		term.active = cmp.Or(term.tour.Next(term.deck(), term.active, term.now).ID, term.active)
	case "alt+ctrl+u":
		pane.MarkUnread(term.now)
	default:
		return chord == "alt+ctrl+a"
	}
	return true
}

func (term *terminal) look() {
	for id, pane := range term.panes {
		if id == term.active && !term.blurred {
			pane.Look(term.now, time.Duration(term.options.Seen.DelayMS)*time.Millisecond, term.options.Seen.Scope == "tab")
		} else {
			pane.LookAway()
		}
	}
}

// entries lists what the panes whose ids begin with a tab's number show. Each has its pane as ID.
func (term *terminal) entries(tab string) []board.Entry {
	var entries []board.Entry
	for _, id := range slices.Sorted(maps.Keys(term.panes)) {
		for _, e := range term.panes[id].Shown() {
			if e.ID = id; strings.HasPrefix(id, tab) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func (term *terminal) deck() []board.Record {
	var records []board.Record
	for _, e := range term.entries("") {
		if e.IsAgent() || e.Read(term.now).State.Spec().Need > 0 {
			records = append(records, e.Record)
		}
	}
	slices.SortStableFunc(records, func(a, b board.Record) int { return a.Read(term.now).Compare(b.Read(term.now)) })
	return records
}

func (term *terminal) check(step cases.Step) (got, want string, isCheck bool) {
	switch step.Verb {
	case "tab", "frame":
		return term.tab(step.Args[0]), step.Args[1], true
	case "color":
		_, color := term.options.Glyph(board.Highest(term.entries(step.Args[0]), term.now).Read(term.now).Look)
		return color, step.Args[1], true
	case "active":
		return term.active, step.Args[0], true
	case "notices", "ran", "banners":
		return term.desktop.check(step.Verb), step.Args[0], true
	case "awake":
		return strconv.FormatBool(term.options.KeepAwake.Enabled && board.IsBusy(term.entries(""))), step.Args[0], true
	case "summary":
		var counts []string
		for _, tally := range board.Summary(term.entries(""), term.now) {
			counts = append(counts, fmt.Sprint(tally.State.Spec().Glyph, tally.Count))
		}
		return strings.Join(counts, " "), step.Args[0], true
	case "deck":
		// The board gives the order of the rows, and the first three columns.
		var gotRows, wantRows []string
		for _, r := range term.deck() {
			reading := r.Read(term.now)
			state := strings.TrimSpace(reading.Look + " " + reading.Countdown)
			if r.Background > 0 {
				state += fmt.Sprintf(" +%d", r.Background)
			}
			gotRows = append(gotRows, fmt.Sprint([]string{term.glyph(r), state, cmp.Or(r.Name, r.Agent, "agent")}))
		}
		for row := range strings.SplitSeq(step.Args[0], " // ") {
			wantRows = append(wantRows, fmt.Sprint(regexp.MustCompile(`  +`).Split(row, -1)[:3]))
		}
		return fmt.Sprint(gotRows), fmt.Sprint(wantRows), true
	}
	return "", "", false
}

func (term *terminal) glyph(r board.Record) string {
	glyph, _ := term.options.Glyph(r.Read(term.now).Look)
	return cmp.Or(r.Frame, glyph)
}

func (term *terminal) tab(number string) string {
	entries := term.entries(number)
	if len(entries) == 0 {
		return "sh"
	}
	top := board.Highest(entries, term.now)
	text := term.glyph(top.Record) + top.Caption(term.options.Tabs.CommandWidth, term.now)
	agents, more := board.Chips(entries, term.labels, term.options.Tabs.MaxChips, term.now)
	var chips []string
	for _, e := range agents {
		chips = append(chips, e.Text+term.glyph(e.Record))
	}
	if more > 0 {
		chips = append(chips, fmt.Sprintf("+%d", more))
	}
	if chips != nil {
		text += " [" + strings.Join(chips, " ") + "]"
	}
	title := cmp.Or(term.titles[number+"1"], "sh")
	if own := term.entries(number + "1"); len(own) == 1 && own[0].Agent != "" {
		title = own[0].TabTitle(title)
	}
	return text + " " + title
}
