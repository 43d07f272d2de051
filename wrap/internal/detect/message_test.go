package detect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/emit"
	"aw/wrap/internal/screen"

	"pgregory.net/rapid"
)

func TestBrief(t *testing.T) {
	for message, want := range map[string]string{
		"* Error: It broke. ▎":                                             "It broke.",
		"[API Error: 400 No.] (Press Ctrl+Y to retry)":                     "API Error: 400 No.",
		`API (400): {"error":{"message":"Say \"when\"."}}`:                 `API (400): Say "when".`,
		`{"error":{"message":"{\n \"error\": {\"message\": \"Deep.\"}}"}}`: "Deep.",
		"400 It broke. It broke. (type=x)":                                 "400 It broke.",
		"lib.RateError: RateError: Slow down":                              "lib.RateError: Slow down",
		"[1] and [2]":                                                      "[1] and [2]",
	} {
		if got := Brief(emit.Error, message, false); got != want {
			t.Errorf("%q gave %q", message, got)
		}
	}
	const limit = "Limit reached · resets 2pm."
	if with, without := Brief(emit.Limited, limit, true), Brief(emit.Limited, limit, false); with != "Limit reached" || without+"." != limit {
		t.Errorf("the limit gave %q with a countdown, and %q without", with, without)
	}
	if got := Brief(emit.Done, "Error: none. Error: none.\n\nMore.", false); got != "Error: none. Error: none." {
		t.Errorf("a reply gave %q", got)
	}
}

func messageOf(reader *Reader, cols int, text string) string {
	s := screen.New(cols, 40)
	s.Write([]byte("\x1b[?25l" + strings.ReplaceAll(text, "\n", "\r\n")))
	if signs := reader.Read(Frame{Snapshot: s.Snapshot()}).Signs; len(signs) > 0 {
		return signs[0].Message
	}
	return ""
}

func TestAWrappedCommandIsPutTogetherAtAnyWidth(t *testing.T) {
	reader := Open("").Reader(Generic)
	rapid.Check(t, func(t *rapid.T) {
		cols := rapid.IntRange(40, 200).Draw(t, "cols")
		words := rapid.SliceOfN(rapid.StringMatching(`[a-z&/é-]{1,15}|重试`), 1, 30).Draw(t, "words")
		rows, width := []string{"$"}, cols-4
		for _, word := range words {
			if last := len(rows) - 1; screen.Width(rows[last]+" "+word) <= width {
				rows[last] += " " + word
			} else {
				rows = append(rows, word)
			}
		}
		text := "╭" + strings.Repeat("─", cols-2) + "╮\n"
		for _, r := range slices.Concat([]string{"Shell", ""}, rows, []string{"", "❯ 1. Yes", "  2. No"}) {
			text += "│ " + r + strings.Repeat(" ", width-screen.Width(r)) + " │\n"
		}
		if got := messageOf(reader, cols, text+"╰"+strings.Repeat("─", cols-2)+"╯"); got != strings.Join(words, " ") {
			t.Fatalf("got %q of\n%s", got, text)
		}
	})
}

func TestAUsersRulesChooseTheMessage(t *testing.T) {
	const dialog = "Target <live>\n$ make\n\n❯ 1. Yes\n  2. No"
	for rules, want := range map[string]string{
		"":                                     "make",
		"disable = ['generic.marked-command']": "Target <live>",
		"[[subject]]\nid = 'a'\nin = 'dialog'\nmatch = '<(?P<message>.*)>'\nlabel = 'Deploy to'": "Deploy to live",
		"[[rule]]\nid = 'a'\nsays = 'waiting'\nin = 'dialog'\nmatch = '<(?P<message>.*)>'":       "live",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "mine.toml"), []byte(rules), 0o644); err != nil {
			t.Fatal(err)
		}
		catalog := Open(dir)
		if got := messageOf(catalog.Reader("mine"), 80, dialog); got != want || catalog.Problems != nil {
			t.Errorf("%q gave %q, %v", rules, got, catalog.Problems)
		}
	}
}

func TestAnyDialogCanBeDescribed(t *testing.T) {
	catalog := Open("")
	readers := []*Reader{catalog.Reader(Generic), catalog.Reader("claude"), catalog.Reader("crush")}
	parts := rapid.SampledFrom([]string{
		"╭", "╮", "╰─", "│", "───", "╌╌╌", "\n", "\n", " ", "$ ", "重", "é", "?", "? ", "Run it? [y/N] ", "❯ 1. Yes", "\x1b[?25h",
		"\x1b]0;Action required\a", "enter to select", "Reject  ⇆ select enter confirm", "… 3 lines", "Do you want to proceed?",
	})
	rapid.Check(t, func(t *rapid.T) {
		text, cols := strings.Join(rapid.SliceOfN(parts, 0, 60).Draw(t, "parts"), ""), rapid.IntRange(1, 50).Draw(t, "cols")
		for _, reader := range readers {
			if got := messageOf(reader, cols, text); strings.Contains(got, "\n") {
				t.Fatalf("got %q", got)
			}
		}
	})
}
