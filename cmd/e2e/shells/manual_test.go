package shells

import (
	"regexp"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestCompletionsInTheShell(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		load := map[string]string{
			"fish": "aw gen completion fish | source",
			"zsh":  "mkdir z; aw gen completion zsh >z/_aw; fpath+=(~/z); autoload -U compinit; compinit -uD",
			"bash": `eval "$(aw gen completion bash)"`,
		}
		s := sh.prepare(t, load[sh.kind], sh.load())
		s.Write("turn.cast", "")
		s.programs("unusual-agent")
		s.Env = append(s.Env, "HOLD=1")
		s.Start("aw", "wrap", "--name", "api $(x)", s.Path("bin/unusual-agent")).WaitFor("holding")
		// The completed line goes to a function that prints it.
		s.start().enter(map[bool]string{
			true: `function aw; printf '<%s>' $argv; end`, false: `aw() { printf '<%s>' "$@"; }`,
		}[sh.kind == "fish"])
		for typed, want := range map[string]string{
			"uninst\t":                    "<uninstall>",
			"gen compl\tfi\t":             "<gen><completion><fish>",
			"install -y kit\t--no-wrap\t": "<install><-y><kitty><--no-wrap-agents>",
			"replay --agent open\ttur\t":  "<replay><--agent><opencode><turn.cast>",
			"replay --agent=open\t":       "<replay><--agent=opencode>",
			"wrap --name x unusual-\t":    "<wrap><--name><x><unusual-agent>",
			"focus ap\t":                  "<focus><api $(x)>",
			"wait x --until wai\t":        "<wait><x><--until><waiting>",
		} {
			s.wantText(s.enter("aw "+typed), want)
		}
	})
}

func TestManPageHasEveryCommand(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	page := home.Run("aw", "gen", "man").Stdout
	set := home.RunWithInput(page, termtest.Need(t, "mandoc"), "-Wwarning", "-Tutf8", "-Owidth=200")
	if set.Code != 0 {
		t.Errorf("mandoc: %s", set.Stderr)
	}
	text := regexp.MustCompile(".\b").ReplaceAllString(set.Stdout, "")
	want := []string{"aw wrap --agent claude ssh box -t claude", `eval "$(aw gen zsh)"`, "--record=FILE", "--no-wrap-agents", "◆  waiting"}
	_, commands, _ := strings.Cut(home.Run("aw", "--help").Stdout, "Commands:")
	for _, verb := range regexp.MustCompile(`(?m)^  (\w+) `).FindAllStringSubmatch(commands, -1) {
		want = append(want, "\n   aw "+verb[1])
	}
	if len(want) < 10 {
		t.Fatalf("no commands in %q", commands)
	}
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Errorf("the page has no %q", part)
		}
	}
}
