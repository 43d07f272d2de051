package gen

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// TestGlueCases plays the table that testdata/glue/README.md describes.
func TestGlueCases(t *testing.T) {
	files, _ := filepath.Glob(glueData + "/cases/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		hosts := []glueHost{weztermHost, kittyHost}
		if filepath.Base(file) == "wezterm.txt" {
			hosts = hosts[:1]
		}
		for _, block := range strings.Split("\n"+string(text), "\n== ")[1:] {
			lines := strings.Split(strings.TrimSpace(block), "\n")
			for _, host := range hosts {
				t.Run(host.name+"/"+lines[0], func(t *testing.T) {
					t.Parallel()
					playCase(t, host, lines[1:])
				})
			}
		}
	}
}

// caseRun gathers what has happened since the checks that last asked.
type caseRun struct {
	*glueRun
	last         sight
	notices, ran []string
	notesChecked int
}

func playCase(t *testing.T, host glueHost, lines []string) {
	opts := DefaultHostOptions()
	for ; strings.HasPrefix(lines[0], "option "); lines = lines[1:] {
		if err := toml.NewDecoder(strings.NewReader(lines[0][len("option "):])).DisallowUnknownFields().Decode(&opts); err != nil {
			t.Fatal(err)
		}
	}
	run := &caseRun{glueRun: host.start(t, opts)}
	run.step("wait", "0")
	for i, line := range lines {
		verb, rest, _ := strings.Cut(strings.ReplaceAll(line, "$HOME", run.home), " ")
		if got, isCheck := run.check(verb, rest); !isCheck {
			run.play(verb, rest)
		} else if got != rest {
			t.Fatalf("step %d:\nwant %s\ngot  %s %s", i+1, line, verb, got)
		}
	}
}

func (r *caseRun) step(step ...string) {
	r.last = r.do(step...)
	for _, notice := range r.last.Notices {
		r.notices = append(r.notices, strings.TrimSpace(notice))
	}
	r.ran = append(r.ran, r.last.Ran...)
}

func (r *caseRun) play(verb, rest string) {
	first, tail, _ := strings.Cut(rest, " ")
	switch verb {
	case "set":
		name, value, _ := strings.Cut(tail, " ")
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		r.step("set", first, name, value)
	case "say":
		var info struct{ State string }
		if err := json.Unmarshal([]byte(tail), &info); err != nil {
			r.t.Fatal(err)
		}
		r.step("set", first, "aw_info", tail)
		r.step("set", first, "aw_state", info.State)
	case "title":
		r.step("title", first, tail)
	case "file":
		appendLine(r.t, r.stateFile(first), tail)
	default:
		r.step(append([]string{verb}, strings.Fields(rest)...)...)
	}
}

// check returns what the rest of a check's line would be if it held.
func (r *caseRun) check(verb, rest string) (got string, isCheck bool) {
	first, _, _ := strings.Cut(rest, " ")
	tab, _ := strconv.Atoi(first)
	var list []string
	switch verb {
	case "tab":
		return first + " " + stillSpinner(r.last.Tabs[tab-1]), true
	case "frame":
		return first + " " + r.last.Tabs[tab-1], true
	case "color":
		return strings.TrimSpace(first + " " + r.last.Colors[tab-1]), true
	case "active":
		return strconv.Itoa(r.last.Active), true
	case "timer":
		return strconv.FormatBool(r.last.Timer), true
	case "awake":
		return strconv.FormatBool(r.last.Awake), true
	case "deck":
		list = r.last.Deck
	case "notices":
		list, r.notices = r.notices, nil
	case "ran":
		list, r.ran = r.ran, nil
	case "notes":
		list = r.notes()[r.notesChecked:]
		r.notesChecked += len(list)
	default:
		return "", false
	}
	return strings.Join(list, " // "), true
}

func stillSpinner(text string) string {
	return regexp.MustCompile(`[⠀-⣿]`).ReplaceAllString(text, "⠋")
}
