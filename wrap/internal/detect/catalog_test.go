package detect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/wrap/internal/screen"

	"golang.org/x/text/encoding/unicode"
)

const ownRule = `# mine
[[rule]]
id = "mine.busy"
says = "working"
in = "last"
match = '''
^Crunching'''
`

func catalogOf(t *testing.T, files map[string]string) *Catalog {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Open(dir)
}

func firstRule(r *Reader, output string) string {
	s := screen.New(60, 10)
	s.Write([]byte(output))
	if signs := r.Read(Frame{Snapshot: s.Snapshot()}).Signs; len(signs) > 0 {
		return signs[0].ID
	}
	return ""
}

func TestBuiltInRulesMeetTheDemandsOnAUsersFile(t *testing.T) {
	for _, name := range Open("").Names() {
		text, _ := builtInText(name)
		if _, line, err := parseRules(text); err != nil {
			t.Errorf("%s.toml:%d: %v", name, line, err)
		}
	}
}

func TestAUsersFileAddsAnAgentHoweverItIsSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ownRule)
	if err != nil {
		t.Fatal(err)
	}
	for kind, text := range map[string]string{
		"clean": ownRule, "CRLF": strings.ReplaceAll(ownRule, "\n", "\r\n"), "BOM": "\ufeff" + ownRule, "UTF-16": utf16,
		"capitals": strings.NewReplacer("says", "Says", "working", "Working", "last", "LAST").Replace(ownRule),
	} {
		c := catalogOf(t, map[string]string{"Mine.TOML": text})
		if agent := c.Identify([]string{"/bin/mine"}); len(c.Problems) > 0 || firstRule(c.Reader(agent), "Crunching") != "mine.busy" {
			t.Errorf("%s: the rule does not apply to %s: %v", kind, agent, c.Problems)
		}
	}
}

func TestAUsersFileOverridesAnAgent(t *testing.T) {
	c := catalogOf(t, map[string]string{"claude.toml": `commands = ["cc"]` + "\n" + `disable = ["claude.title", "generic.title"]` + "\n" +
		ownRule + strings.NewReplacer("mine.busy", "claude.ready", "Crunching", "Other").Replace(ownRule)})
	reader := c.Reader(c.Identify([]string{"cc"}))
	for output, want := range map[string]string{
		"Crunching": "mine.busy", "Other": "claude.ready", "\x1b]0;◐ x\a": "", "✻ Thinking…": "claude.spinner",
	} {
		if got := firstRule(reader, output); got != want {
			t.Errorf("%q matches %q, want %q", output, got, want)
		}
	}
}

func TestABrokenFileIsNamedWithItsLineAndLeftOut(t *testing.T) {
	for text, want := range map[string]string{
		strings.Replace(ownRule, `"last"`, `last`, 1):  "claude.toml:5: ",
		strings.Replace(ownRule, "says", "sais", 1):    "claude.toml:4: unknown key rule.sais",
		strings.Replace(ownRule, "working", "busy", 1): `claude.toml:4: "busy" is not one of`,
		strings.Replace(ownRule, "^Crunching", "(", 1): "claude.toml:6: error parsing regexp",
		strings.Replace(ownRule, `in = "last"`, "", 1): "claude.toml:2: a rule needs says, in and match",
		strings.Replace(ownRule, `"working"`, "5", 1):  "claude.toml:4: ",
		ownRule + ownRule:                  "claude.toml:9: the id mine.busy is used twice",
		"format = 2":                       "upgrade aw",
		strings.Repeat("#", maxFileSize+1): "at most 64 KiB",
		"commands = " + strings.Repeat("[", maxFileSize/2): "claude.toml:1: ",
	} {
		c := catalogOf(t, map[string]string{"claude.toml": text})
		if len(c.Problems) != 1 || !strings.Contains(c.Problems[0].Error(), want) {
			t.Errorf("got %v, want %q", c.Problems, want)
		}
		if got := firstRule(c.Reader("claude"), "✻ Thinking…"); got != "claude.spinner" {
			t.Errorf("after %q the built-in rules give %q", want, got)
		}
	}
}

func TestIdentify(t *testing.T) {
	c := Open("")
	for line, want := range map[string]string{
		"/usr/local/bin/claude --resume codex":           "claude",
		"npx -y @anthropic-ai/claude-code@latest -p x":   "claude",
		"npx --package @openai/codex codex":              "codex",
		"bunx --bun opencode-ai@1.2":                     "opencode",
		"env -u X A=b npx @google/gemini-cli":            "gemini",
		"pnpm dlx @earendil-works/pi-coding-agent":       "pi",
		"/a/node_modules/@anthropic-ai/x/bin/claude.exe": "claude",
		"ssh box -t claude":                              "ssh",
		"./claude-helper":                                "claude-helper",
		"env":                                            "env",
	} {
		if got := c.Identify(strings.Fields(line)); got != want {
			t.Errorf("%s is %q, want %q", line, got, want)
		}
	}
	if slices.ContainsFunc(c.Identities(), func(i Identity) bool { return len(i.Commands) == 0 }) {
		t.Error("a built-in agent has no command")
	}
}

func TestReadingTheCatalogCompilesNoPattern(t *testing.T) {
	c := catalogOf(t, map[string]string{"mine.toml": strings.Replace(ownRule, "^Crunching", strings.Repeat(".{1000}", 100), 1)})
	if agent := c.Identify([]string{"mine"}); len(c.Problems) > 0 || c.Agent(agent).Rules[0].Match.compiled != nil {
		t.Errorf("a costly pattern was refused, or compiled before its use: %v", c.Problems)
	}
}

func TestKeysComeFromTheUserThenTheAgentThenTheGenericRules(t *testing.T) {
	c := catalogOf(t, map[string]string{"mine.toml": "[keys]\nrefuse = '3'", "claude.toml": "[keys]\ncommand = ''", "generic.toml": "[keys]\ncommand = ':/'"})
	for agent, want := range map[string][3]bool{"mine": {false, true, true}, "claude": {true, true, false}, "other": {true, true, true}} {
		keys := c.Reader(agent).Keys()
		if got := [3]bool{keys.Refuses('2'), keys.Refuses('3'), keys.IsCommand(" :quit")}; got != want || keys.IsCommand("a/b") {
			t.Errorf("%s: 2 refuses, 3 refuses and :quit is a command: got %v, want %v", agent, got, want)
		}
	}
}

func TestAnyPointerMarksAnOption(t *testing.T) {
	for _, pointer := range "❯›»>●→▶▸◈➜" {
		output := "Run it.\r\n" + string(pointer) + " 1. Yes\r\n  2. Always\r\nesc to cancel"
		if got := firstRule(Open("").Reader(Generic), output); got != "generic.approval" {
			t.Errorf("%q matches %q", output, got)
		}
	}
}

func TestACheckListIsADialog(t *testing.T) {
	for output, want := range map[string]string{
		"Pick some.\n❯ [✔] one\n  [ ] two\n  Go on\nspace to select · esc to reject all": "generic.check-list",
		"Pick some.\n  ◯ one\n  ◉ two\n❯ Go on\n<space> toggle":                          "generic.check-list",
		"To do:\n[x] one\n[ ] two":           "",
		"In that menu, use space to select.": "",
	} {
		if got := firstRule(Open("").Reader(Generic), strings.ReplaceAll(output, "\n", "\r\n")); got != want {
			t.Errorf("%q matches %q, want %q", output, got, want)
		}
	}
}

func FuzzRuleFile(f *testing.F) {
	f.Add(ownRule, "Crunching")
	f.Add("[keys]\nrefuse = 'n'\n[layout]\nitem = '^>'\n[[layout.prompt]]\nline = '^> '", "a\r\n> b")
	f.Fuzz(func(t *testing.T, text, output string) {
		agent, line, err := parseRules([]byte(text))
		if err != nil {
			if line < 1 || line > strings.Count(text, "\n")+1 {
				t.Fatalf("%v is put at line %d", err, line)
			}
			return
		}
		firstRule((&Catalog{user: map[string]*Agent{"mine": agent}}).Reader("mine"), output) // What was accepted must run.
	})
}
