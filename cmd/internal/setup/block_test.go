package setup

import (
	"strings"
	"testing"
)

var testBlock = block{target: "zsh", rejectsCR: true, body: func(string) string { return "new" }}

const (
	oldBlock = "# >>> aw zsh >>>\nold\n# <<< aw zsh <<<\n"
	newBlock = "# >>> aw zsh >>>\nnew\n# <<< aw zsh <<<\n"
)

func FuzzBlockRoundTrip(f *testing.F) {
	for _, text := range []string{"", "\n", "a", "a\n", "a\n\n", "a\r\n", "a\r\nb", "a\r", "a\r\nb\n", "a\nb\r\n", bom, bom + "a\n", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		added, err := testBlock.add(text)
		if err != nil || strings.Contains(text, "aw zsh") {
			return
		}
		if again, _ := testBlock.add(added); again != added || !strings.HasPrefix(added, text) {
			t.Fatalf("added once it is %q, and twice %q", added, again)
		}
		if back, err := testBlock.remove(added, nil); back != text {
			t.Fatalf("%q came back as %q, %v", added, back, err)
		}
	})
}

func TestABlockIsUpdatedInItsPlace(t *testing.T) {
	got, err := testBlock.add("a\n" + oldBlock + "b\n\n" + oldBlock)
	if want := "a\n" + newBlock + "b\n"; got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestRemovingABlockNeverJoinsLines(t *testing.T) {
	for text, want := range map[string]string{
		"a\n" + oldBlock + "b\n":   "a\nb\n",
		"a\n\n" + oldBlock + "b\n": "a\nb\n",
		oldBlock + "b":             "b",
		bom + oldBlock + "b":       bom + "b",
	} {
		if got, err := testBlock.remove(text, nil); got != want {
			t.Errorf("%q became %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAnUnpairedMarkIsRefused(t *testing.T) {
	for _, text := range []string{"a\n# >>> aw zsh >>>\nmine\n", "a\n# <<< aw zsh <<<\n", "a\n# >>> aw zsh >>>\nmine\n" + oldBlock} {
		if _, err := testBlock.remove(text, nil); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
