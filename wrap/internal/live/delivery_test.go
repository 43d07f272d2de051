package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"

	"pgregory.net/rapid"
)

const (
	tick       = 20 * time.Millisecond
	boxedRules = "[[layout.prompt]]\ntop = '^─+$'\nbottom = '^─+$'\nline = '^> ?'\n"
)

// agent stands in for a relay and for a program with a prompt box. It runs on the clock of its run, which the test turns.
type agent struct {
	run *run
	// completes says that a list is open after this draft, and takes the Enter.
	completes func(draft string) bool
	// otherScreen is shown in the place of the box, and takes the keys.
	otherScreen string
	stalled     bool
	// asksFirst is the screen that an Enter opens, in the place of submitting.
	asksFirst string
	ignores   string

	unread, draft string
	submitted     []string
	// strayKeys are those that went to the other screen.
	strayKeys string
	// enterAt is when aw last sent Enter.
	enterAt time.Time
}

func newAgent(t testing.TB, name string) *agent {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", "/dev/null")
	if err := os.WriteFile(filepath.Join(dir, "boxed.toml"), []byte(boxedRules), 0o600); err != nil {
		t.Fatal(err)
	}
	a := &agent{completes: func(string) bool { return false }}
	w := newWrapper(testConfig(name, dir))
	if problems := w.config.Catalog.Problems; len(problems) > 0 {
		t.Fatal(problems)
	}
	a.run = w.newRun(a)
	a.run.startEngine()
	return a
}

func (a *agent) Insert([]byte)     {}
func (a *agent) Pid() int          { return 1 }
func (a *agent) FollowCwd() string { return "/" }
func (a *agent) Unread() bool      { return a.unread != "" }

func (a *agent) Send(p []byte) error {
	if a.unread += string(p); string(p) == "\r" {
		a.enterAt = a.run.now
	}
	return nil
}

func (*agent) StalledFor() time.Duration { return 0 }

func (a *agent) DiscardUnread() bool {
	had := a.Unread()
	a.unread = ""
	return had
}

func (a *agent) print(text string) {
	a.run.apply(engine.Event{At: a.run.now, Kind: engine.Output, Data: []byte(text)})
}

func (a *agent) draw() {
	border := strings.Repeat("─", 80)
	if a.print("\x1b[?2004h\x1b[2J\x1b[H"); a.otherScreen != "" {
		a.print(strings.Join(append(slices.Clone(a.submitted), a.otherScreen), "\r\n"))
	} else {
		a.print(fmt.Sprintf("%s\r\n> %s\x1b7\r\n%[1]s\x1b8", border, a.draft))
	}
}

func (a *agent) show(screen string) {
	a.otherScreen = screen
	a.draw()
}

func (a *agent) readKeys() {
	keys := strings.NewReplacer(pasteStart, "", pasteEnd, "").Replace(a.unread)
	a.unread = ""
	for _, key := range strings.Split(keys, "") {
		switch {
		case a.otherScreen != "":
			a.strayKeys += key
		case strings.Contains(a.ignores, key):
		case key == backspace:
			a.draft = a.draft[:max(len(a.draft)-1, 0)]
		case key != "\r":
			a.draft += key
		case a.asksFirst != "":
			a.otherScreen = a.asksFirst
		case a.completes(a.draft):
			a.draft += "-completed "
		default:
			a.submitted, a.draft = append(a.submitted, a.draft), ""
		}
	}
	a.draw()
}

func (a *agent) pass(length time.Duration) {
	for r, end := a.run, a.run.now.Add(length); r.now.Before(end); {
		if a.Unread() && !a.stalled {
			a.readKeys()
		}
		r.advance(r.now.Add(tick))
	}
}

// deliver calls meanwhile before each step. Afterwards it lets the agent read whatever is left.
func (a *agent) deliver(d *delivery, meanwhile func(elapsed time.Duration)) (taken bool, err error) {
	for elapsed := time.Duration(0); !taken && err == nil && elapsed < time.Minute; elapsed += tick {
		meanwhile(elapsed)
		a.pass(tick)
		taken, err = d.step(a.run)
	}
	a.stalled = false
	a.pass(time.Second)
	return taken, err
}

func readyAgent(t testing.TB) *agent {
	a := newAgent(t, "boxed")
	a.draw()
	a.pass(time.Second)
	return a
}

func TestADelivery(t *testing.T) {
	const question = "Delete it? [y/N] "
	endsInMention := func(draft string) bool { return strings.HasSuffix(draft, "@README.md") }
	for name, c := range map[string]struct {
		// disturb is called once, when the delivery has come to the phase.
		phase   phase
		disturb func(*agent)
		within  time.Duration
		// refusal is a part of the error, and is empty if the prompt is to be taken.
		refusal, draftLeft string
	}{
		"undisturbed":             {disturb: func(*agent) {}},
		"a list of files":         {disturb: func(a *agent) { a.completes = endsInMention }},
		"a list that aw missed":   {disturb: func(a *agent) { a.completes = func(string) bool { return true } }, refusal: "completion"},
		"a dialog":                {disturb: func(a *agent) { a.show(question) }, refusal: "dialog"},
		"an unknown screen":       {disturb: func(a *agent) { a.show("Welcome!") }, refusal: "dialog"},
		"a draft":                 {disturb: func(a *agent) { a.draft = "mine"; a.draw() }, refusal: "draft", draftLeft: "mine"},
		"a stall":                 {disturb: func(a *agent) { a.stalled = true }, refusal: "does not read"},
		"a stall and a limit":     {disturb: func(a *agent) { a.stalled = true }, within: 2 * time.Second, refusal: "timed out"},
		"a stall at Enter":        {phase: entered, disturb: func(a *agent) { a.stalled = true }, within: 2 * time.Second, refusal: "timed out"},
		"no time for Enter":       {disturb: func(*agent) {}, within: enterAfter / 2, refusal: "timed out"},
		"a box that takes none":   {disturb: func(a *agent) { a.ignores = "read @README.md" }, refusal: "did not show"},
		"an Enter that is lost":   {disturb: func(a *agent) { a.ignores = "\r" }, refusal: "has not taken", draftLeft: "read @README.md "},
		"a dialog after a paste":  {phase: pasted, disturb: func(a *agent) { a.readKeys(); a.show(question) }, refusal: "left as a draft", draftLeft: "read @README.md "},
		"an exit":                 {phase: pasted, disturb: func(a *agent) { a.unread = ""; a.run.exit(0, 0) }, refusal: "exited"},
		"a question at Enter":     {disturb: func(a *agent) { a.asksFirst = "Send it anyway? [y/N] " }, refusal: "has not taken", draftLeft: "read @README.md "},
		"a blank screen at Enter": {disturb: func(a *agent) { a.asksFirst = " " }, refusal: "has not taken", draftLeft: "read @README.md "},
		"an approval at once":     {phase: entered, disturb: func(a *agent) { a.readKeys(); a.show(question) }},
		"a key": {phase: pasted, refusal: "a key was pressed", draftLeft: "read @README.md ", disturb: func(a *agent) {
			a.pass(tick)
			a.run.apply(engine.Event{At: a.run.now, Kind: engine.Input, Data: []byte("x")})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			a, d := readyAgent(t), &delivery{text: "read @README.md"}
			if c.within > 0 {
				d.deadline = a.run.now.Add(c.within)
			}
			taken, err := a.deliver(d, func(time.Duration) {
				if c.disturb != nil && d.phase == c.phase {
					c.disturb(a)
					c.disturb = nil
				}
			})
			if c.disturb != nil || taken != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
				t.Errorf("taken is %v, with %v", taken, err)
			}
			if slices.Equal(a.submitted, []string{"read @README.md "}) != taken || len(a.submitted) > 0 != taken || a.strayKeys != "" || a.draft != c.draftLeft {
				t.Errorf("it was sent %q, has the draft %q, and got the stray keys %q", a.submitted, a.draft, a.strayKeys)
			}
		})
	}
}

func TestACommandThatOpensAScreenIsTaken(t *testing.T) {
	a := readyAgent(t)
	a.asksFirst = "Choose a model"
	if taken, err := a.deliver(&delivery{text: "/settings"}, func(time.Duration) {}); !taken {
		t.Error(err)
	}
}

func TestAPromptThatIsPutBackIsNotTaken(t *testing.T) {
	a, d := readyAgent(t), &delivery{text: "hello"}
	taken, err := a.deliver(d, func(time.Duration) {
		if len(a.submitted) > 0 && a.run.now.Sub(a.enterAt) > flicker/2 {
			a.draft, a.submitted = a.submitted[0], nil
			a.draw()
		}
	})
	if taken || err == nil {
		t.Errorf("taken is %v, with %v and the draft %q", taken, err, a.draft)
	}
}

func TestALongPromptThatIsNotFoldedIsErasedWhole(t *testing.T) {
	a, d := readyAgent(t), &delivery{text: strings.Repeat("x", maxErased+200)}
	_, err := a.deliver(d, func(time.Duration) { d.cancelled = a.draft != "" })
	if !errors.Is(err, context.DeadlineExceeded) || a.draft != "" {
		t.Errorf("%d bytes are left, with %v", len(a.draft), err)
	}
}

func TestAnotherPromptThanTheAgentsOwnGetsNoKeys(t *testing.T) {
	a := newAgent(t, "boxed")
	a.show("Paste your token\r\n> ")
	a.pass(time.Second)
	if taken, err := a.deliver(&delivery{text: "hello"}, func(time.Duration) {}); taken || !errors.Is(err, control.ErrRefused) || a.strayKeys != "" {
		t.Errorf("taken is %v, with %v and the stray keys %q", taken, err, a.strayKeys)
	}
}

func TestAPromptThatWantsItsOwnTurnWaitsForTheOneUnderWay(t *testing.T) {
	a := readyAgent(t)
	a.print("\x1b]7501;state=working\a")
	a.pass(time.Second)
	taken, err := a.deliver(&delivery{text: "next", ownTurn: true}, func(elapsed time.Duration) {
		if elapsed == 30*time.Second {
			a.print("\x1b]7501;state=done\a")
		} else if elapsed < 30*time.Second && a.Unread() || a.draft != "" && a.run.current.State == emit.Working {
			t.Fatal("it was sent during the turn")
		}
	})
	if a.run.publish(); !taken || !a.run.feed.Latest().Starting {
		t.Errorf("taken is %v, with %v, and the status is %+v", taken, err, a.run.feed.Latest())
	}
}

func TestTheOutcomeOfADeliveryIsWhatHappened(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		moment := func(name string) time.Duration { return tick * time.Duration(rapid.IntRange(0, 80).Draw(rt, name)) }
		a := readyAgent(t)
		stallAt, stallFor, cancelAt, dialogAt := moment("stall"), 8*moment("length"), 4*moment("cancel"), 2*moment("dialog")
		d := &delivery{text: "hello", deadline: a.run.now.Add(4 * moment("deadline"))}
		taken, err := a.deliver(d, func(elapsed time.Duration) {
			a.stalled, d.cancelled = elapsed >= stallAt && elapsed < stallAt+stallFor, elapsed >= cancelAt
			if elapsed >= dialogAt && !a.stalled && !a.Unread() && a.otherScreen == "" {
				a.show("Delete it? [y/N] ")
			}
		})
		told := errors.Is(err, control.ErrRefused) || errors.Is(err, context.DeadlineExceeded)
		if taken != (len(a.submitted) == 1) || !taken && !told || a.strayKeys != "" || a.enterAt.After(d.deadline) {
			rt.Fatalf("taken is %v, with %v; it was sent %q and the stray keys %q", taken, err, a.submitted, a.strayKeys)
		}
		if a.draft != "" && !strings.Contains(err.Error(), "left as a draft") {
			rt.Fatalf("%q is left behind, with %v", a.draft, err)
		}
	})
}

func (a *agent) Mark() uint64 { return 0 }

func (a *agent) SendIfStill(p []byte, _ uint64) bool { return a.unread == "" && a.Send(p) == nil }
