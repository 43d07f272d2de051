package gen

import (
	"os/exec"
	"strings"
	"testing"

	"aw/emit"

	"pgregory.net/rapid"
)

func TestShellQuotersKeepAnyText(t *testing.T) {
	text := rapid.StringOf(rapid.RuneFrom([]rune("a '\"\\$`(){}*?~#!;\n\té\x1b")))
	var texts []string
	for seed := range 200 {
		texts = append(texts, text.Example(seed))
	}
	for shell, quote := range map[string]func(string) string{"bash": emit.Quote, "zsh": emit.Quote, "fish": fishQuote} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("needs " + shell)
			}
			script := `printf '%s|'`
			for _, text := range texts {
				script += " " + quote(text)
			}
			run := exec.Command(shell, "-c", script)
			run.Env = []string{"HOME=" + t.TempDir(), "LANG=C.UTF-8"}
			if got, err := run.Output(); err != nil || string(got) != strings.Join(texts, "|")+"|" {
				t.Errorf("got %q (%v) for %q", got, err, texts)
			}
		})
	}
}

func TestAnAgentsNameNeverBecomesShellCode(t *testing.T) {
	opts := ShellOptions{WrapAgents: true, Agents: []string{"good-one", "x; evil", "evil#", "-evil"}}
	for _, shell := range []string{"fish", "zsh", "bash"} {
		if hooks, err := Shell(shell, opts); err != nil || strings.Contains(hooks, "evil") || !strings.Contains(hooks, "good-one") {
			t.Errorf("%s: %v\n%s", shell, err, hooks)
		}
	}
}

func TestBadShellOptionsAreNamed(t *testing.T) {
	for want, opts := range map[string]ShellOptions{
		"long_command_s is -1": {LongCommandS: -1},
		`"/usr/bin/vim"`:       {Interactive: []string{"/usr/bin/vim"}},
		`"a b c"`:              {Interactive: []string{"a b c"}},
		`"vi*"`:                {Interactive: []string{"vi*"}},
		`has ""`:               {Interactive: []string{""}},
	} {
		if _, err := Shell("bash", opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
