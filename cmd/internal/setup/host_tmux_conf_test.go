package setup

import (
	"strings"
	"testing"
)

func FuzzTmuxLoaderRoundTrip(f *testing.F) {
	const script = "# : <<'END'\nrun 'cut -c3- ~/.tmux.conf | sh'\n# END\n# \"$@\"\n"
	for _, text := range []string{
		"", "set -g a b", script, bom + script, strings.ReplaceAll(script, "\n", "\r\n"), strings.TrimSpace(script),
		"# \"$@\"\nset -g a b", "# \"$@\"\nset -g a \\\n# b\n# c\n", "# \"$@\"\nset -g a \\\n", "# \"$@\"\n", "# $1\r\na\nb\r",
	} {
		f.Add(text)
	}
	loader := newTmuxLoader()
	f.Fuzz(func(t *testing.T, text string) {
		added, err := loader.add(text)
		if err != nil || strings.Contains(text, "aw tmux") || strings.Contains(text, "aw gen tmux") {
			return
		}
		if present, fault := loader.inspect(added); !present || fault != nil {
			t.Fatalf("in %q the line is present: %v, with the fault %v", added, present, fault)
		}
		if again, _ := loader.add(added); again != added {
			t.Fatalf("added once it is %q, and twice %q", added, again)
		}
		if back, err := loader.remove(added, nil); back != text {
			t.Fatalf("%q came back as %q, %v", added, back, err)
		}
	})
}
