package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestALogIsBoundedAndKeepsItsLatest(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	type entry struct {
		N       int
		Padding string
	}
	const count = 1000
	for n := range count {
		if err := File[entry]("log").Append(entry{n, strings.Repeat("x", 1000)}); err != nil {
			t.Fatal(err)
		}
	}
	files, _ := filepath.Glob(filepath.Join(os.Getenv("XDG_STATE_HOME"), "aw", "*"))
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Size() > RotateAt || len(files) != 2 {
			t.Errorf("of %q, one is %v, %v", files, info, err)
		}
	}
	got := File[entry]("log").Read()
	if len(got) < RotateAt/1100 || got[len(got)-1].N != count-1 || !slices.IsSortedFunc(got, func(a, b entry) int { return a.N - b.N }) {
		t.Errorf("read %d entries", len(got))
	}
}
