package wrap

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the golden files instead of comparing with them")

// compareWithGolden holds the exact changes of a recording to its file in testdata/golden.
func compareWithGolden(t *testing.T, name string, readings []reading) {
	t.Helper()
	path, got := filepath.Join("../testdata/golden", name+".txt"), goldenText(readings)
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; write it with: go test ./wrap -run Golden -update", err)
	}
	if got != string(want) {
		t.Errorf("the changes differ from %s:\n%s\nIf they are right, run: go test ./wrap -run Golden -update", path, firstDifference(string(want), got))
	}
}

func goldenText(readings []reading) string {
	var text strings.Builder
	for i, r := range readings {
		if i > 0 && slices.Equal(r.changes, readings[i-1].changes) {
			fmt.Fprintf(&text, "# %s: the same\n", r.evidence)
			continue
		}
		fmt.Fprintf(&text, "# %s\n", r.evidence)
		title := ""
		for _, c := range r.changes {
			detail := detailOf(c)
			if c.Title != title {
				title, detail = c.Title, fmt.Sprintf("%s title=%q", detail, c.Title)
			}
			fmt.Fprintf(&text, "%9.3f %-7s %s episode=%s%s\n", c.T, c.State, c.Reason, c.Episode, detail)
		}
	}
	return text.String()
}

func detailOf(c Change) (text string) {
	for _, field := range []struct {
		name  string
		value any
	}{{"worked", c.Worked}, {"kind", c.Kind}, {"until", c.Until}, {"background", c.Background}, {"fresh", c.Fresh}, {"message", c.Message}} {
		if value := fmt.Sprintf("%#v", field.value); value != "0" && value != `""` && value != "false" {
			text += " " + field.name + "=" + value
		}
	}
	return text
}

func firstDifference(want, got string) string {
	wanted, found := strings.Split(want, "\n"), strings.Split(got, "\n")
	line := 0
	for line < min(len(wanted), len(found))-1 && wanted[line] == found[line] {
		line++
	}
	return fmt.Sprintf("line %d is\n\t%s\nand was\n\t%s", line+1, found[line], wanted[line])
}
