package addwrap

import (
	"strings"
	"testing"
)

// In each text, ^ marks where "aw wrap " goes and ¢ where "command aw wrap " goes. One with no mark is left alone.
var cases = map[string][]string{
	"bash": {
		`command ^claude "$@";`, `    A=1 command ^claude`, `env A=1 -u B ^claude`, `cd x && exec ^claude`, `command env ^claude`,
		`A="x y" ¢"$HOME/bin/claude" "$@"`, `¢$(brew --prefix)/bin/claude x`, `command ^claude | tee log; command ^claude`,
		`if ! command ^claude; then :; fi`, `case a in (b) ;; c) command ^claude ;; esac; command ^claude`, `echo $'\''; command ^claude`,
		`[[ a ]] && command ^claude`, `cat <<<a; command ^claude`, `echo ${#a} $# $((1 + (2))); command ^claude 2>&1`,
		`command claude-monitor; npx claude`, `command -v claude`, `echo command claude`, `cat ~/notes/claude`, `dir=~/claude`,
		`env -i claude`, `sudo /bin/claude x`, `a >& /tmp/claude x`, `a &> /tmp/claude x`, `a >| /tmp/claude x`, `>/tmp/claude a`,
		"a \\\n /b/claude c", `a 'b; command claude'`, `a "b\"; command claude"`, "a `b; command claude`", `a \; command claude`,
		`a # b; command claude`, `a=(b; /c/claude d)`, `[[ a || /b/claude == c ]]`, `case a in b | /c/claude | d) ;; esac`,
		"cat <<E\ncommand claude\nE", `a $(case b in c) d; command claude ;; esac)`, `command claude 'a`, `$unknown/claude`,
	},
	"zsh": {`¢=claude $@`, `() { command ^claude $@ }`, `for a (b; /c/claude d) e`},
	"fish": {
		`a; and not command ^claude $argv`, `echo 'a\''; command ^claude`, "a # b \\\ncommand ^claude",
		"a \\\n# b\n/c/claude d", `a 'b\'; command claude'`, `a (b; command claude)`, `a b&/c/claude d`, "a {b,\n/c/claude d}",
	},
}

var unmark = strings.NewReplacer("^", "", "¢", "")

func TestWhereWrapGoes(t *testing.T) {
	for shell, texts := range cases {
		for _, marked := range texts {
			d := Definition{Shell: shell, IsAlias: true, Agent: "claude", Text: unmark.Replace(marked)}
			want := strings.NewReplacer("^", "aw wrap ", "¢", "command aw wrap ").Replace(marked)
			if got, ok := d.Rewrite(); got != want || ok != (want != d.Text) {
				t.Errorf("%s: %q became %q (%t); want %q", shell, d.Text, got, ok, want)
			}
		}
	}
}

func TestDefinitionsThatNeedNoChange(t *testing.T) {
	t.Setenv("PATH", "")
	for _, d := range []Definition{
		{"bash", true, "claude", "claude --model opus"},
		{"zsh", true, "claude", "noglob claude"},
		{"zsh", false, "claude", `aw wrap --agent claude docker run claude "$@"`},
		{"bash", false, "pi", "pi () \n{ \n    echo 3.14159\n}"},
	} {
		if got, ok := d.Rewrite(); got != d.Text || !ok {
			t.Errorf("%q became %q (%t)", d.Text, got, ok)
		}
	}
}

func FuzzRewriteOnlyAddsWrapAndOnlyOnce(f *testing.F) {
	for shell, texts := range cases {
		for _, text := range texts {
			f.Add(shell, unmark.Replace(text))
		}
	}
	f.Setenv("PATH", "")
	f.Fuzz(func(t *testing.T, shell, text string) {
		rewrite := func(text string) string {
			text, _ = Definition{Shell: shell, Agent: "claude", Text: text}.Rewrite()
			return text
		}
		once := rewrite(text)
		strip := strings.NewReplacer("command ", "", "aw wrap ", "").Replace
		if strip(once) != strip(text) || rewrite(once) != once {
			t.Errorf("%q became %q, and then %q", text, once, rewrite(once))
		}
	})
}
