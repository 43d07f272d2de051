package jsonedit

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

var layouts = []string{
	"", "\n", "{}", "{ }\n", "{\n}", "{/* none */}", "{ // none\n}", "{}// end", `{"a":1}`, `{ "a": 1 }`, `{"a":1,}`,
	"{\n\t\"a\": 1\n}\n", "{\n  \"a\": 1,\n}\n", "{\n  \"a\": 1 // why  \n  // \"b\": 2\n\n}\n", "{\n  \"a\": 1 /* c */ , // d\n}",
	"{\n \"a\": 1}", "{\"a\": 1 // c\n}", `{"hooks":{}}`, "{\n  \"hooks\": { },\n  \"z\": []\n}", "{\n  \"hooks\": {\"Stop\": []}\n}",
	"// top\n{\n    \"hooks\": {\n        \"Stop\": [\n            {\"x\": \"\\u00e9\"} // mine\n        ]\n    }\n}\n",
	"\f", `{"hooks":1,"hooks":{"Stop":[0]}}`, "{\n  \"hooks\": {\n  }\n}", "{ \"a\": 1\n, \"b\": 2\n}",
}

func meaning(t *testing.T, text string) map[string]any {
	t.Helper()
	value := map[string]any{}
	if text = strings.TrimPrefix(text, bom); strings.TrimSpace(text) == "" {
		return value
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	if err := json.Unmarshal(standard, &value); err != nil {
		t.Skip(err) // a number that no float holds
	}
	return value
}

func FuzzAppendThenDelete(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
		f.Add(bom + strings.ReplaceAll(text, "\n", "\r\n"))
	}
	path := Path{"hooks", "Stop"}
	f.Fuzz(func(t *testing.T, text string) {
		before, err := Parse(text)
		if err != nil {
			return
		}
		want, doc := meaning(t, text), *before
		if err := doc.Append(path, map[string]any{"new": true}); err != nil {
			if doc.Text() != text {
				t.Fatalf("a refused change left %q: %v", doc.Text(), err)
			}
			return
		}
		hooks, _ := want["hooks"].(map[string]any)
		if hooks == nil {
			hooks = map[string]any{}
		}
		stop, _ := hooks["Stop"].([]any)
		want["hooks"], hooks["Stop"] = hooks, append(stop, map[string]any{"new": true})
		added := doc.Text()
		if got := meaning(t, added); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q means %v; want %v", added, got, want)
		}
		if err := doc.Delete(path.Child(len(stop)), before); err != nil || doc.Text() != text {
			t.Fatalf("%q came back as %q, %v", added, doc.Text(), err)
		}
	})
}

func TestAnAdditionFollowsTheLayout(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "{\n  \"k\": [\n    1\n  ]\n}\n",
		`{"a":0}`:                         `{"a":0,"k":[1]}`,
		"{\r\n\t\"a\": 0 // c\r\n}":       "{\r\n\t\"a\": 0, // c\r\n\t\"k\": [\r\n\t\t1\r\n\t]\r\n}",
		"{\n    \"k\": [],\n}":            "{\n    \"k\": [\n        1\n    ],\n}",
		"{\n  \"k\": [\n    0,\n  ]\n}\n": "{\n  \"k\": [\n    0,\n    1,\n  ]\n}\n",
	} {
		doc, _ := Parse(text)
		if err := doc.Append(Path{"k"}, 1); err != nil || doc.Text() != want {
			t.Errorf("%q became %q, %v; want %q", text, doc.Text(), err, want)
		}
	}
}

func TestDeleteKeepsWhatWasAddedSince(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"k\": [1],\n  \"later\": 2\n}":       "{\n  \"later\": 2\n}",
		"{\n  // c\n  \"k\": [1], \"later\": 2\n}":  "{\n  // c\n   \"later\": 2\n}",
		"{\"a\": 0, // c\n  \"k\": [1]}":            "{\"a\": 0 // c\n  }",
		"{\n  \"k\": [\n    1\n    // mine\n  ]\n}": "{\n  \"k\": [\n    // mine\n  ]\n}",
		`{"k":[1,2]}`: `{"k":[2]}`,
	} {
		doc, _ := Parse(text)
		if err := doc.Delete(Path{"k", 0}, nil); err != nil || doc.Text() != want {
			t.Errorf("%q became %q, %v; want %q", text, doc.Text(), err, want)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": }": "line 2",
		"[]":          "no JSON object",
		`{"a":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "}": "limit of 64",
		`{"a":` + strings.Repeat("[", 2_000_000):                          "the limit is",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v; want %s", text, err, want)
		}
	}
}
