package detect

import (
	"strings"
	"testing"
)

func TestATitleNamesTheTaskOrNothing(t *testing.T) {
	catalog := Open("")
	for _, c := range []struct{ agent, title, want string }{
		{"claude", "✳ Fix the login - again", "Fix the login - again"},
		{"claude", "✳ Claude Code", ""},
		{"codex", "[ ! ] Action Required | Fix the login | app", "Fix the login"},
		{"codex", "⠋ app", ""},
		{"gemini", "✦  Working… (app)", ""},
		{"opencode", "OC | Fix the login", "Fix the login"},
		{"opencode", "OpenCode", ""},
		{"other", "⠋ other · 修复登录 · app", "修复登录"},
		{"other", "me@box: ~/app", ""},
	} {
		if got := catalog.Reader(c.agent).Titles().Task(c.title, c.agent, "app"); got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.agent, c.title, got, c.want)
		}
	}
}

func TestFirstLine(t *testing.T) {
	for reply, want := range map[string]string{
		"\r\n## **Fixed** the `retry` loop\r\n\r\nMore.": "Fixed the retry loop",
		"```go\nfunc main() {}\n```":                     "func main() {}",
		"---\n- [x] See [the docs](https://example.com)": "See the docs",
		"2 * 3 * 4 is snake_case_":                       "2 * 3 * 4 is snake_case_",
		" \n":                                            "",
	} {
		if got := FirstLine(reply); got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func FuzzFirstLine(f *testing.F) {
	f.Add("## **a** `b`\nc")
	f.Fuzz(func(t *testing.T, reply string) {
		if line := FirstLine(reply); strings.Contains(line, "\n") || len(line) > len(reply) {
			t.Errorf("got %q", line)
		}
	})
}
