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

func TestWhereWrapIsAddedToAUsersDefinition(t *testing.T) {
	// A ^ marks where "aw wrap " goes.
	for _, line := range []string{
		`command ^claude "$@";`, `    A=1 command ^claude`, `env A=1 B=2 ^claude $argv`, `cd x && exec ^claude`,
		`^~/.claude/local/claude --x`, `A=/b ^"$HOME/bin/claude" "$@"`, `command ^/opt/a.b`,
		`claude --x`, `command claude-monitor`, `command -v claude`, `echo command claude`, `cat ~/notes/claude`,
		`dir=~/claude`, `command aXb`, `command aw wrap claude`, `aw wrap ~/bin/claude`,
	} {
		sed := exec.Command("sed", "-E", addWrapScript([]string{"claude", "a.b"}))
		sed.Stdin = strings.NewReader(strings.ReplaceAll(line, "^", "") + "\n")
		if got, err := sed.Output(); err != nil || string(got) != strings.ReplaceAll(line, "^", "aw wrap ")+"\n" {
			t.Errorf("%s became %s (%v)", line, got, err)
		}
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
