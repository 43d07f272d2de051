package gen

import (
	"strconv"
	"strings"
	"testing"

	"aw/testdata/glue/cases"

	"github.com/pelletier/go-toml/v2"
)

// TestGlueCases plays the table that testdata/glue/README.md describes.
func TestGlueCases(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		for _, c := range cases.For(t, host.name) {
			t.Run(c.Name, func(t *testing.T) {
				t.Parallel()
				playCase(t, host, c)
			})
		}
	})
}

// caseRun gathers what has happened since the checks that last asked.
type caseRun struct {
	*glueRun
	last                observation
	notices, ran, typed []string
	notesChecked        int
}

func optionsOf(t *testing.T, config string) HostOptions {
	t.Helper()
	opts := DefaultHostOptions()
	if err := toml.NewDecoder(strings.NewReader(config)).DisallowUnknownFields().Decode(&opts); err != nil {
		t.Fatal(err)
	}
	return opts
}

func playCase(t *testing.T, host glueHost, c cases.Case) {
	run := &caseRun{glueRun: host.start(t, optionsOf(t, c.Options))}
	run.play("wait", "0")
	for _, step := range c.Steps {
		var args []string
		for _, arg := range step.Args {
			args = append(args, strings.ReplaceAll(arg, "$HOME", run.home))
		}
		got, isCheck := run.observe(step.Verb, args)
		switch {
		case isCheck && got != args[len(args)-1]:
			t.Fatalf("%s: %s\nwant %s\ngot  %s", step.Where, step.Verb, args[len(args)-1], got)
		case isCheck:
		case step.Verb == "file":
			appendLine(t, run.stateFile(args[0]), args[1])
		case step.Verb == "reload":
			host.writeGlue(t, run.home, optionsOf(t, args[0]))
			run.play("reload")
		default:
			run.play(step.Verb, args...)
		}
	}
}

func (r *caseRun) play(verb string, args ...string) {
	r.last = r.do(append([]string{verb}, args...)...)
	for _, notice := range r.last.Notices {
		r.notices = append(r.notices, strings.TrimSpace(notice))
	}
	r.ran = append(r.ran, r.last.Ran...)
	for _, keys := range r.last.Typed {
		r.typed = append(r.typed, strings.ReplaceAll(keys, "\x1b", "^["))
	}
}

// observe returns what a check compares with its last argument.
func (r *caseRun) observe(verb string, args []string) (got string, isCheck bool) {
	ofTab := func(values []string) string {
		tab, _ := strconv.Atoi(args[0])
		return values[tab-1]
	}
	var list []string
	switch verb {
	case "tab":
		return cases.StillSpinner(ofTab(r.last.Tabs)), true
	case "frame":
		return ofTab(r.last.Tabs), true
	case "color":
		return ofTab(r.last.Colors), true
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
	case "typed":
		list, r.typed = r.typed, nil
	case "banners":
		list = r.last.Banners
	case "summary":
		r.play("summary")
		return r.last.Summary, true
	case "notes":
		list = r.notes()[r.notesChecked:]
		r.notesChecked += len(list)
	default:
		return "", false
	}
	return strings.Join(list, " // "), true
}
