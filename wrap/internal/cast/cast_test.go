package cast

import (
	"bytes"
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const header = `{"version":2,"width":80,"height":24,"env":{"SHELL":null}}` + "\n"

func readAll(text string) (events []Event, err error) {
	r, err := NewReader(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	for event, err := range r.Events() {
		if err != nil {
			return events, err
		}
		events = append(events, event)
	}
	return events, nil
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	clean := header + `[0.5,"o","é"]` + "\n" + `[1,"r","90x20"]` + "\n"
	want := []Event{{500 * time.Millisecond, Output, "é"}, {time.Second, Resize, "90x20"}}
	for name, text := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean,
		"no last newline": strings.TrimSpace(clean), "blank lines and comments": strings.ReplaceAll(clean, "\n", "\n\n# note\n"),
	} {
		if got, err := readAll(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "empty",
		"hello\n":                               "line 1 is not an asciicast header",
		`{"version":3}`:                         "v3",
		header + "[1,\"o\"]\n":                  "line 2: an event must read",
		header + "[1,\"o\n[2,\"o\",\"x\"]\n":    "line 2: an event must read",
		header + "[-1,\"o\",\"\"]\n":            "out of range",
		header + "[1,\"r\",\"big\"]\n":          "COLSxROWS",
		header + strings.Repeat("[", MaxLine+1): "longer than 16 MiB",
	} {
		if _, err := readAll(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestARecordingCutShortKeepsItsEvents(t *testing.T) {
	events, err := readAll(header + `[1,"o","a"]` + "\n" + `[2,"o","b`)
	if !errors.Is(err, ErrCutShort) || len(events) != 1 {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestTextSplitAnywhereIsRecordedWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		var file bytes.Buffer
		w, err := NewWriter(&file, Header{})
		for rest := text; rest != "" && err == nil; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "cut")
			err, rest = w.Write(Event{Kind: Output, Data: rest[:n]}), rest[n:]
		}
		events, readErr := readAll(file.String())
		got := ""
		for _, event := range events {
			got += event.Data
		}
		if err != nil || readErr != nil || got != text {
			t.Fatalf("got %q, %v, %v", got, err, readErr)
		}
	})
}

func FuzzReader(f *testing.F) {
	f.Add(header + `[2,"o","a"]` + "\n" + `[1,"r","1x1"]`)
	f.Fuzz(func(t *testing.T, text string) {
		events, _ := readAll(text)
		if !slices.IsSortedFunc(events, func(a, b Event) int { return int(a.At - b.At) }) || len(events) > 0 && events[0].At < 0 {
			t.Fatalf("time goes back: %v", events)
		}
	})
}

func TestAMouseReportThatIsNotUTF8KeepsItsLength(t *testing.T) {
	var file strings.Builder
	w, err := NewWriter(&file, Header{})
	if err = errors.Join(err, w.Write(Event{Kind: Input, Data: "\x1b[M \xff\xfeé"})); err != nil || !strings.Contains(file.String(), `[M ??é"`) {
		t.Errorf("got %q, %v", file.String(), err)
	}
}
