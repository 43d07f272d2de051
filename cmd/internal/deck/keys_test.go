package deck

import (
	"slices"
	"testing"
)

func TestKeysReadAlikeWhereverTheyAreSplit(t *testing.T) {
	// Unknown sequences and alt+q hold letters that are keys on their own.
	const typed = "j\x1b[A\x1bOB\x1b[1;5q\x1bq\x1b[<0;12;3M\x1b[<0;12;3m\x1b[<65;1;1Mé\r"
	want := []input{{action: moveDown}, {action: moveUp}, {action: moveDown}, {click, 2}, {action: moveDown}, {action: choose}}
	for split := range len(typed) {
		keys := newKeyReader()
		if got := append(keys.read(typed[:split]), keys.read(typed[split:])...); !slices.Equal(got, want) {
			t.Errorf("split at %d: %v", split, got)
		}
	}
}

func FuzzKeys(f *testing.F) {
	f.Add("\x1b[<0;1;99999999999999999999M\xff\x1b\x1b[1;")
	keys := newKeyReader()
	f.Fuzz(func(t *testing.T, data string) {
		keys.rest = ""
		if keys.read(data); len(keys.rest) > maxSequence {
			t.Fatalf("it keeps %q", keys.rest)
		}
	})
}
