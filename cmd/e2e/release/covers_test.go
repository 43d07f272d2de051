package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// freeFields are the JSON fields whose values differ between runs, or are wording that a release may change.
// They must keep their type.
var freeFields = []string{"t", "since", "until", "worked", "episode", "pid", "lineage", "host", "socket", "client", "reason", "error", "detail", "cure"}

// covers reports what a reader of the old value would miss in the new one. The new value may have more fields,
// and more entries in a list.
func covers(old, now any) error {
	if reflect.TypeOf(old) != reflect.TypeOf(now) {
		return fmt.Errorf("was %#v and is now %#v", old, now)
	}
	switch old := old.(type) {
	case map[string]any:
		for key, value := range old {
			field := now.(map[string]any)[key]
			if slices.Contains(freeFields, key) && reflect.TypeOf(value) == reflect.TypeOf(field) {
				continue
			}
			if err := covers(value, field); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
	case []any:
		rest := now.([]any)
		for _, entry := range old {
			at := slices.IndexFunc(rest, func(candidate any) bool { return covers(entry, candidate) == nil })
			if at < 0 {
				return fmt.Errorf("%v is missing or out of order in %v", entry, now)
			}
			rest = rest[at+1:]
		}
	default:
		if old != now {
			return fmt.Errorf("was %#v and is now %#v", old, now)
		}
	}
	return nil
}

// decode returns the JSON values in a text as a list, or the text itself if it is not JSON.
func decode(text string) any {
	values := []any{}
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value any
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) && len(values) > 0 {
			return values
		} else if err != nil {
			return text
		}
		values = append(values, value)
	}
}

func TestCoversAllowsOnlyGrowth(t *testing.T) {
	const old = `{"state":"done","pid":1,"panes":[{"id":"a"},{"id":"b"}]}`
	for now, want := range map[string]bool{
		`{"state":"done","pid":2,"new":1,"panes":[{"id":"a","new":1},{"id":"c"},{"id":"b"}]}`: true,
		`{"state":"idle","pid":1,"panes":[{"id":"a"},{"id":"b"}]}`:                            false,
		`{"state":"done","pid":"1","panes":[{"id":"a"},{"id":"b"}]}`:                          false,
		`{"state":"done","panes":[{"id":"a"},{"id":"b"}]}`:                                    false,
		`{"state":"done","pid":1,"panes":[{"id":"b"},{"id":"a"}]}`:                            false,
		`done`: false,
		``:     false,
	} {
		if err := covers(decode(old), decode(now)); (err == nil) != want {
			t.Errorf("%s: got %v, want it accepted: %t", now, err, want)
		}
	}
}
