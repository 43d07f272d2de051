package protocol

import (
	"flag"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// Property tests are seeded, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestParseState(t *testing.T) {
	for word, want := range map[string]State{"done": Done, "WAITING": Waiting, "permission": Waiting, "stopped": Idle} {
		if got, err := ParseState(word); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", word, got, err, want)
		}
	}
	if _, err := ParseState("finished"); err == nil || !strings.Contains(err.Error(), "limited, waiting") {
		t.Errorf("the error does not list the states: %v", err)
	}
}

func TestAnyRecordIsAnnouncedAsShortPlainLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))+rapid.String().Draw(t, "text"), 50)
		line := Line(text, MaxLabel)
		hidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl) }
		if !utf8.ValidString(line) || utf8.RuneCountInString(line) > MaxLabel || strings.ContainsFunc(line, hidden) {
			t.Fatalf("the line is %q", line)
		}
		info := Info{State: Done, Agent: text, Name: text, Host: text, Cwd: text, Episode: text, Message: text, Kind: text}
		if err := Announcement(info)[0].Check(); err != nil {
			t.Fatal(err)
		}
	})
}
