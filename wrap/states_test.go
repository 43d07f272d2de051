package wrap

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
)

// script composes a recording, for what no recorded agent does.
type script struct {
	take
	now time.Duration
}

func newScript() *script {
	zone := "UTC"
	noon := time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	return &script{take: take{header: cast.Header{Width: 80, Height: 24, Timestamp: float64(noon.Unix()), Env: map[string]*string{"TZ": &zone}}}}
}

func (s *script) add(kind, data string) *script {
	s.events = append(s.events, cast.Event{At: s.now, Kind: kind, Data: data})
	return s.wait(0.01)
}

func (s *script) wait(seconds float64) *script {
	s.now += time.Duration(seconds * float64(time.Second))
	return s
}

func (s *script) print(text string) *script {
	return s.add(cast.Output, strings.ReplaceAll(text, "\n", "\r\n"))
}
func (s *script) keys(text string) *script { return s.add(cast.Input, text) }
func (s *script) mark(text string) *script { return s.add(cast.Marker, text) }
func (s *script) status(body string) *script {
	return s.print("\x1b]7501;" + body + "\a")
}

func (s *script) hook(session, event, more string) *script {
	return s.mark(fmt.Sprintf(`hook {"session_id":%q,"hook_event_name":%q%s}`, session, event, more))
}

// boxed repaints a transcript over a prompt between two rules.
func (s *script) boxed(transcript, draft, footer string) *script {
	rule := strings.Repeat("─", 80)
	return s.print("\x1b[2J\x1b[H" + transcript + "\x1b[20;1H" + rule + "\n❯ " + draft + "\x1b7\n" + rule + "\n  " + footer + "\x1b8")
}

// asked is a boxed agent that has just been sent a prompt.
func asked() *script {
	return newScript().boxed("", "", "").wait(1).keys("go").boxed("", "go", "").wait(0.5).keys("\r").boxed("❯ go", "", "")
}

// drawEchoing repaints a prompt of a shape that no rule knows, with a cursor that is not the terminal's.
func (s *script) drawEchoing(transcript, draft string) *script {
	return s.print("\x1b[?25l\x1b[2J\x1b[H" + transcript + "\n\n~~~~~~\n> " + cmp.Or(draft, "Go on.") + "\n~~~~~~\nmodel  12%\n")
}

func echoing(transcript string) *script { return newScript().drawEchoing(transcript, "") }

func (s *script) typeInto(transcript, text string) *script {
	return s.keys(text).drawEchoing(transcript, text).wait(0.5).keys("\r").drawEchoing(transcript+"\n"+text, "")
}

func (s *script) spin(seconds int) *script {
	for i := range 4 * seconds {
		s.boxed(fmt.Sprintf("❯ go\n\n✻ Musing… (%ds · esc to interrupt)", i/4), "", "").wait(0.24)
	}
	return s
}

func (s *script) animateFooter(seconds int) *script {
	for i := range 4 * seconds {
		s.boxed("One.", "", strings.Repeat("=", i%4)+"o").wait(0.24)
	}
	return s
}

func (s *script) stream(words int) *script {
	for range words {
		s.print("word ").wait(0.2)
	}
	return s
}

func (s *script) ticking(seconds int, format string) *script {
	for i := range seconds {
		s.print(fmt.Sprintf(format, i)).wait(1)
	}
	return s
}

func statesOf(changes []Change) string {
	var states []string
	for _, c := range slices.CompactFunc(changes, func(a, b Change) bool { return a.State == b.State && a.Episode == b.Episode }) {
		states = append(states, string(c.State))
	}
	return strings.Join(states, " ")
}

const (
	finished = "❯ go\n\n● Fine.\n\n✻ Mused for 2s"
	dialog   = "\x1b[2J\x1b[H Do you want to proceed?\n ❯ 1. Yes\n   2. No\n\n esc to cancel"
	limited  = "❯ go\n  ⎿  You've hit your limit · resets 2pm (UTC)"
)

func TestStates(t *testing.T) {
	line := func() *script { return newScript().print("hello\n> ").wait(1).keys("go\r").print("go\n") }
	inner := func(word string) string {
		return "\x1b]1337;SetUserVar=aw_state=" + base64.StdEncoding.EncodeToString([]byte(word)) + "\a"
	}
	for _, c := range []struct {
		name, agent string
		script      *script
		want        string
	}{
		{"start-up output is no turn", "x", newScript().stream(30), "idle"},
		{"a clock is no work", "x", newScript().print("hi\n").wait(1).keys("\r").ticking(20, "\r12:00:%02d"), "idle"},
		{"a ticking footer holds no turn", "x", asked().spin(2).boxed("Fine.", "", "").ticking(9, "\x1b7\x1b[23;40H%d\x1b8"), "idle working done"},
		{"an animated footer holds one", "x", asked().spin(1).animateFooter(9).spin(1).boxed(finished, "", ""), "idle working done"},
		{"but not if it moved before the turn", "x", newScript().animateFooter(2).keys("go\r").spin(1).animateFooter(9).spin(1).boxed(finished, "", ""), "idle working done working done"},
		{"silence after work, with no prompt", "x", newScript().print("hi\n").wait(1).keys("go\r").stream(10), "idle working done"},
		{"a line prompt that returns", "x", line().wait(9).stream(5).print("\n> "), "idle working done"},
		{"a line that is answered at once", "x", line().print("42\n> "), "idle"},
		{"a line program interrupted", "x", line().stream(10).keys("\x03").print("\n> "), "idle working idle"},
		{"a yes-or-no line", "x", line().wait(2).print("Apply? [y/N] ").wait(3).keys("y\r").print("y\n").stream(10).print("\n> "), "idle working waiting working done"},
		{"a password", "x", line().wait(2).print("Password: ").wait(3).keys("x\r").print("\n").wait(2).stream(10).print("\n> "), "idle working waiting working done"},
		{"a refused line", "x", line().wait(2).print("Apply? [y/N] ").wait(3).keys("n\r").print("n\n> "), "idle working waiting working idle"},
		{"silence is never waiting", "x", line().wait(90), "idle working unknown"},
		{"a prompt known only by its echo", "x", echoing("Hello.").wait(1).typeInto("Hello.", "fix it").
			drawEchoing("Error: no such model", ""), "idle error"},
		{"a greeting over that prompt", "x", echoing("Hello.").wait(1).typeInto("Hello.", "fix it").wait(9).drawEchoing("What next?", ""), "idle working idle"},
		{"an error with hints under it", "x", asked().spin(1).boxed("❯ go\n\nError: 400\n\nPlease try again later.\n\nTokens: 12", "", ""), "idle working error"},
		{"red text in any words", "x", asked().spin(1).boxed("❯ go\n\n\x1b[31mThat went badly, sorry.\x1b[m", "", ""), "idle working error"},
		{"a reply with some red in it", "x", asked().spin(1).boxed("❯ go\n\n\x1b[31m- the line that went\x1b[m\n+ its successor", "", ""), "idle working done"},
		{"an error that a reply follows", "x", asked().spin(1).boxed("Error: no such file\n\nI made the file instead.", "", ""), "idle working done"},
		{"a reply that looks busy", "x", asked().spin(1).boxed("● Waiting for 2 agents is slow.", "", "").wait(90), "idle working unknown"},
		{"a time in which aw was held up", "x", asked().spin(2).boxed("One", "", "").mark("aw:held-up").wait(60).mark("aw:released").spin(1), "idle working"},
		{"a busy flash", "claude", newScript().boxed("", "", "").wait(1).boxed("✻ Musing…", "", "").wait(0.1).boxed("", "", ""), "idle"},
		{"a resumed transcript's old ending", "claude", newScript().boxed("∷ API Error: 500", "", "").wait(9), "idle"},
		{"an error before any busy sign", "claude", asked().boxed("❯ go\n\n∷ API Error: 500", "", ""), "idle error"},
		{"a duration line under an error", "claude", asked().spin(1).boxed("❯ go\n  ⎿  API Error: 500\n\n✻ Mused for 1s", "", ""), "idle working error"},
		{"the same with no rules", "x", asked().spin(1).boxed("❯ go\n  ⎿  API Error: 429\n\n✻ Mused for 1s", "", ""), "idle working limited"},
		{"a stall under a draft", "claude", asked().spin(1).keys("a").boxed("● One", "a", "").wait(4).boxed(finished, "a", ""), "idle working done"},
		{"a release with another busy line", "claude", asked().ticking(4, "\x1b7\x1b[3;1H~~ %d\x1b8").boxed("Fine.", "", ""), "idle working done"},
		{"a menu over a busy title", "x", asked().print("\x1b]0;⠋ x\a").spin(1).keys("/m\r").print(dialog).wait(5).spin(1).
			print("\x1b]0;x\a").boxed(finished, "", ""), "idle working done"},
		{"an interrupt that takes a while", "x", asked().spin(1).keys("\x1b").spin(3).boxed("", "", ""), "idle working idle"},
		{"an Enter that was not taken", "x", newScript().boxed("", "", "").wait(1).keys("go\r").boxed("", "go", "").ticking(4, "\x1b7\x1b[Htip %d\x1b8"), "idle"},
		{"Ctrl-Z in a turn", "claude", asked().spin(2).keys("\x1a").boxed("", "", "? for shortcuts").wait(0.2).mark("suspended").wait(60).
			mark("resumed").wait(0.5).spin(3).boxed(finished, "", ""), "idle working done"},
		{"Ctrl-Z in a dialog", "claude", asked().spin(1).print(dialog).wait(1).keys("\x1a").status("state=clear").boxed("", "", "").wait(0.2).
			mark("suspended").wait(60).mark("resumed").wait(0.5).print(dialog), "idle working waiting"},
		{"replies and focus are no keys", "x", newScript().mark("report waiting").wait(1).keys("\x1b[I\x1b[?62;4c\x1b]11;rgb:0/0/0\x1b\\\x1b[<64;1;1M\x1b[3;4R"), "waiting"},
		{"a key ends a reported wait", "x", newScript().mark("report working").wait(1).mark("report waiting").wait(9).keys("y"), "working waiting working"},
		{"a reported state holds", "x", newScript().print("hi").wait(1).mark("report working").wait(99).mark("report done").stream(20), "idle working done"},
		{"a reporter that leaves mid-turn", "x", newScript().print(inner("working")).wait(3).print(inner("")), "working idle"},
		{"a reported idle is no finish", "x", newScript().status("state=working").wait(3).status("state=idle"), "working idle"},
		{"a release that reports no finish", "claude", asked().status("state=working").spin(2).status("state=idle").boxed(finished, "", ""), "idle working done"},
		{"a lost status report", "claude", asked().status("state=working").spin(2).boxed(finished, "", "").wait(20).print(""), "idle working done"},
		{"hooks hold a quiet screen", "claude", asked().hook("a", "UserPromptSubmit", "").wait(200).print(" "), "idle working"},
		{"hooks alone", "claude", newScript().hook("a", "UserPromptSubmit", "").wait(2).hook("a", "PermissionRequest", "").wait(2).
			hook("a", "PostToolUse", "").wait(2).hook("a", "Stop", "").wait(60).hook("a", "Notification", `,"notification_type":"idle_prompt"`),
			"working waiting working done"},
		{"the screen corrects a missed hook", "claude", asked().hook("a", "UserPromptSubmit", "").wait(3).boxed("❯ go\n  ⎿  Interrupted", "", ""), "idle working idle"},
		{"a late tool hook starts nothing", "claude", asked().hook("a", "UserPromptSubmit", "").wait(3).hook("a", "Stop", "").wait(2).hook("a", "PostToolUse", ""), "idle working done"},
		{"a nested agent ends no turn", "claude", asked().hook("a", "UserPromptSubmit", "").wait(1).hook("b", "SessionStart", `,"source":"startup"`).
			hook("b", "UserPromptSubmit", "").wait(2).hook("b", "Stop", "").hook("b", "SessionEnd", ""), "idle working"},
		{"a cleared conversation still counts", "claude", newScript().hook("a", "SessionStart", `,"source":"startup"`).hook("a", "SessionEnd", "").
			hook("b", "UserPromptSubmit", "").wait(2).hook("b", "Stop", ""), "idle working done"},
		{"a footer that outlasts its limit", "claude", asked().spin(1).boxed(limited, "", "⚠ Usage limit reached · limit resets 2pm").wait(3*3600).
			print("\x1b[2J").wait(1).boxed(limited, "", "⚠ Usage limit reached · limit resets 2pm"), "idle working limited idle"},
		{"a limit with no time ends with its message", "claude", asked().spin(1).boxed("∷ API Error: Request rejected (429)", "", "").wait(9).
			keys("/clear\r").boxed("", "", ""), "idle working limited idle"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.script.mark("end")
			if changes := c.script.replay(t, c.agent); statesOf(slices.Clone(changes)) != c.want {
				t.Errorf("want %s, got %+v", c.want, changes)
			}
		})
	}
}

func TestALimitIsOneEpisodeUntilItsTime(t *testing.T) {
	retry := func(s *script, message string) *script { return s.wait(60).keys("go\r").spin(1).boxed(message, "", "") }
	s := retry(retry(asked().spin(1).boxed(limited, "", ""), limited), strings.Replace(limited, "2pm", "3pm", 1)).wait(4 * 3600).print(" ")
	changes := s.replay(t, "claude")
	limits := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.State != emit.Limited })
	two, last := time.Date(2026, 5, 1, 14, 0, 0, 0, time.UTC).Unix(), changes[len(changes)-1]
	if len(limits) != 3 || limits[0].Episode != limits[1].Episode || limits[1].Episode == limits[2].Episode ||
		limits[0].Until != two || limits[1].Until != two || limits[2].Until != two+3600 {
		t.Fatalf("the limits are %+v", limits)
	}
	if last.State != emit.Idle || last.T != 3*3600 || last.Episode != limits[2].Episode || last.Until != limits[2].Until {
		t.Errorf("with the message still on screen, the last change is %+v", last)
	}
}

func TestDetail(t *testing.T) {
	find := func(path string, state emit.State) Change {
		changes := loadTake(t, "../testdata/recordings/"+path+".cast.gz").without("7501").replay(t, "")
		return changes[slices.IndexFunc(changes, func(c Change) bool { return c.State == state })]
	}
	for name, holds := range map[string]bool{
		"fresh":      find("claude/turn", emit.Idle).Fresh && !find("claude/turn", emit.Working).Fresh,
		"worked":     find("claude/turn", emit.Done).Worked == 7,
		"question":   find("codex/question", emit.Waiting).Kind == "question",
		"permission": find("gemini/edit", emit.Waiting).Kind == "permission",
		"message":    find("claude/question", emit.Waiting).Message == "Which database should I use?",
		"error":      find("opencode/fatal", emit.Error).Message == "The request could not be processed.",
		"background": find("claude/background-shell", emit.Done).Background == 1,
		"reset":      find("claude/usage-limit", emit.Limited).Until%(24*3600) == 14*3600,
	} {
		if !holds {
			t.Errorf("%s is wrong", name)
		}
	}
}
