package payload

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestShortFieldsSurviveAnyBulk(t *testing.T) {
	const size = 1 << 20
	for name, bulk := range map[string]string{
		"a text":         `"` + strings.Repeat("x", size) + `"`,
		"escapes":        `"` + strings.Repeat(`\"\\\u00e9é}`, size/12) + `"`,
		"numbers":        `[` + strings.Repeat("1,", size/2) + `1]`,
		"members":        `{` + strings.Repeat(`"k":"]",`, size/8) + `"k":0}`,
		"depth":          strings.Repeat("[", size/2) + strings.Repeat("]", size/2),
		"lists of lists": `[` + strings.Repeat(`[`+strings.Repeat(`"`+strings.Repeat("x", 900)+`",`, 40)+`0],`, 40) + `0]`,
		"space":          strings.Repeat(" \r\n", size/3) + "0",
	} {
		// Reading on past the value would fail, as it would hang on a pipe that stays open.
		source := io.MultiReader(strings.NewReader(`{"before":"a","bulk":`+bulk+`,"after":{"list":["b"]}}`), iotest.ErrReader(io.ErrNoProgress))
		text, err := Read(source)
		var got struct {
			Before string
			After  struct{ List [1]string }
		}
		if err != nil || json.Unmarshal(text, &got) != nil || got.Before != "a" || got.After.List[0] != "b" || len(text) > size/4 {
			t.Errorf("%s: got %d bytes, %.200s, and %v", name, len(text), text, err)
		}
	}
}

func TestALongTextKeepsItsStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.StringN(1, 20, -1).Draw(t, "text"), wholeBytes)
		whole, _ := json.Marshal([]string{text, "last"})
		kept, err := Read(bytes.NewReader(whole))
		var got [2]string
		if err != nil || json.Unmarshal(kept, &got) != nil || got[1] != "last" {
			t.Fatalf("got %s, %v", kept, err)
		}
		if start, isMarked := strings.CutSuffix(got[0], "…"); !isMarked || len([]rune(start)) < 1000 || !strings.HasPrefix(text, start) {
			t.Fatalf("got %q", got[0])
		}
	})
}

// A small payload is read just as encoding/json reads it, and padding it to a large one breaks nothing.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{``, `junk`, `null`, `{"a":[1,{"b":"\u00e9\\"}]} more`, `{"a":`, `[1,]`, `"\`, `{"a":1]`, `[[[[[[[[["]"]]]]]]]]]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want json.RawMessage
		wantErr := json.NewDecoder(strings.NewReader(text)).Decode(&want)
		got, err := Read(strings.NewReader(text))
		switch {
		case err == nil && !json.Valid(got):
			t.Fatalf("got %q", got)
		case len(text) > wholeBytes || wantErr == nil && want[0] != '{' && want[0] != '[':
		case (err == nil) != (wantErr == nil) || !bytes.Equal(got, want):
			t.Fatalf("got %q, %v; want %q, %v", got, err, want, wantErr)
		case err == nil:
			if _, err := Read(strings.NewReader(strings.Repeat(" ", wholeBytes) + text)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
