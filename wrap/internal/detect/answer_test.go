package detect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/wrap/internal/screen"
)

func formOn(catalog *Catalog, agent, text string) *Form {
	return catalog.Reader(agent).Form(screen.Snapshot{Lines: strings.Split(text, "\n"), Cols: 120})
}

func describeForm(f *Form) string {
	if f == nil {
		return "none"
	}
	var parts []string
	if f.IsCut {
		parts = append(parts, "cut")
	}
	for _, word := range f.Answers() {
		keys, option := f.WayTo(word)
		if option >= 0 {
			keys = f.Options[option].Label
		}
		parts = append(parts, word+"="+strings.NewReplacer("\x1b", "esc", "\r", "enter").Replace(keys))
	}
	return strings.Join(parts, " ")
}

func eachDialog(t testing.TB, visit func(agent, name, want, text string)) {
	files, _ := filepath.Glob("../../../testdata/dialogs/*.txt")
	if len(files) == 0 {
		t.Fatal("testdata/dialogs is empty")
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range strings.Split("\n"+string(content), "\n== ")[1:] {
			heading, text, _ := strings.Cut(part, "\n")
			name, want, _ := strings.Cut(heading, ": ")
			visit(strings.TrimSuffix(filepath.Base(file), ".txt"), name, want, text)
		}
	}
}

func TestRealDialogsGetTheirKeys(t *testing.T) {
	catalog := Open("")
	eachDialog(t, func(agent, name, want, text string) {
		if got := describeForm(formOn(catalog, agent, text)); got != want {
			t.Errorf("%s, %s: got %q, want %q", agent, name, got, want)
		}
		if got := formOn(catalog, "sh", text); got != nil {
			t.Errorf("%s, %s: the generic rules would answer it", agent, name)
		}
	})
}

func TestACommandCannotPassForTheOptions(t *testing.T) {
	const dialog = "────\n Bash command\n\n Do you want to proceed?\n ❯ 1. No\n   2. Yes\n────\n Bash command\n ls\n\n" +
		" Do you want to proceed?\n ❯ 1. Yes\n   2. Yes, and don't ask again\n   3. No"
	form := formOn(Open(""), "claude", dialog)
	if got := describeForm(form); got != "yes=1 no=esc 1=1 2=2 3=3" || form.TopRow != 0 {
		t.Errorf("got %q, from %+v", got, form)
	}
}

func TestYesIsNeverForGood(t *testing.T) {
	const dialog = "────\n Fetch\n\n Do you want to allow it?\n ❯ 1. Yes, and don't ask again\n   2. No"
	if got := describeForm(formOn(Open(""), "claude", dialog)); got != "no=esc 1=1 2=2" {
		t.Errorf("got %q", got)
	}
}

func TestKeypress(t *testing.T) {
	for text, want := range map[string]string{"y": "y", "Y": "Y", "Enter": "\r", "CTRL+C": "\x03", "é": "é", "yes": "", "": "", "\n": "", "ctrl+1": ""} {
		var key Keypress
		if err := key.UnmarshalText([]byte(text)); key.Bytes != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q and %v", text, key.Bytes, err)
		}
	}
}

func FuzzForm(f *testing.F) {
	eachDialog(f, func(agent, _, _, text string) { f.Add(agent, text) })
	catalog := Open("")
	f.Fuzz(func(t *testing.T, agent, text string) {
		form := formOn(catalog, agent, text)
		if form == nil {
			return
		}
		for _, option := range form.Options {
			if line := strings.Split(text, "\n")[option.Row]; option.Row < form.TopRow || !strings.Contains(line, option.Label) {
				t.Errorf("%+v is not in %q", option, line)
			}
		}
	})
}
