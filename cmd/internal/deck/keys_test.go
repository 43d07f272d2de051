package deck

import (
	"slices"
	"strings"
	"testing"
)

func names(chunks ...string) (all []string) {
	reader := newKeyReader()
	for _, chunk := range chunks {
		for _, in := range reader.read(chunk) {
			all = append(all, in.name)
		}
	}
	return all
}

func TestInputIsTheSameHoweverItIsCut(t *testing.T) {
	const typed = "é\x1b[A\x1bOB\x1b[200~y\r\x1b[201~\x1b]11;rgb:1e1e/1111/2222\x1b\\\x1b[?62;1c\x1b[<0;12;3M\x1b[<0;12;3m\x1b[M 1y\x1by\r"
	want := []string{"é", "up", "down", pasted, toldBg, toldAll, clicked, unknownKey, "alt+y", "enter"}
	for cut := range len(typed) {
		if got := names(typed[:cut], typed[cut:]); !slices.Equal(got, want) {
			t.Errorf("cut at %d: got %q", cut, got)
		}
	}
}

func FuzzNoPartOfAPasteIsAKey(f *testing.F) {
	f.Add("y\x1b[20", 3)
	f.Fuzz(func(t *testing.T, text string, cut int) {
		typed := pasteStart + text + pasteEnd
		if cut = max(cut%len(typed), 0); strings.Contains(text, pasteEnd) {
			return
		}
		if got := names(typed[:cut], typed[cut:]); !slices.Equal(got, []string{pasted}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestTheLineIsEditedAsInAShell(t *testing.T) {
	var e editor
	for _, in := range newKeyReader().read("one two 👩‍👧\x7f\x17three\x01\x1b[3~O\x1bf,\x05\x1b[200~\r\n\x1b[2J\x1b[201~") {
		e.edit(in)
	}
	if e.text() != "One, three\n[2J" {
		t.Errorf("got %q", e.text())
	}
}
