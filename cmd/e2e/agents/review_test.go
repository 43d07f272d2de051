package agents

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func findings() (text string) {
	for n := 1; n <= 80; n++ {
		text += fmt.Sprintf("%d. **Finding %[1]d**: `login.go:%[1]d` redirects before the session is checked, which is long enough to be wrapped on any screen that is not very wide.\n", n)
	}
	return text
}

func manualsScript(t *testing.T) string {
	page, err := os.ReadFile(termtest.Root() + "/docs/delegating.md")
	_, script, _ := strings.Cut(string(page), "```sh\n#!")
	if script, _, _ = strings.Cut(script, "```"); err != nil || script == "" || strings.Count(script, "\n") > 10 {
		t.Fatalf("docs/delegating.md has no script of ten lines: %v", err)
	}
	return "#!" + script
}

func newHomeWithRepository(t *testing.T) *termtest.Home {
	home := termtest.NewHome(t)
	expect(t, home.Run(termtest.Need(t, "git"), "init", "-b", "main", "app"), 0)
	expect(t, home.Run("git", "-C", "app", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "first"), 0)
	return home
}

func TestTheManualsScriptGetsAllOfAReview(t *testing.T) {
	termtest.Need(t, "jq")
	for name, host := range map[string]string{"here": "", "across ssh": "box:"} {
		t.Run(name, func(t *testing.T) {
			const change = "redirectsOnce"
			home := newHomeWithRepository(t)
			far, arguments := home, ""
			installClaude(t, home, home.Path("app"), claudeModel("Write", object{"file_path": home.Path("app-fix-login/login.go"), "content": change}, findings()))
			if host != "" {
				far, arguments = newHomeWithRepository(t), host+" '~/app'"
				t.Cleanup(func() { far.Run("tmux", "kill-server") })
			}
			if installCodex(t, far, far.Path("app"), codexModel(change, findings())); host != "" {
				home.SetHosts(map[string][]string{"box": far.StartSSHHost()})
			}
			env := home.Env
			tmux := home.StartTmux(termtest.Tmuxes(t)[0], "")
			home.Env = env // That has the agents on its PATH.
			tmux.Attach("main")
			home.Write("review", manualsScript(t))
			result := home.Run("env", fmt.Sprintf("TMUX=%s,%d,0", tmux.Socket, tmux.PID), "TMUX_PANE=%0", "sh", "-c", "cd app && ../review "+arguments)
			if result.Code != 0 || result.Stdout != findings() || strings.Contains(result.Stderr, "screen") {
				t.Fatalf("got %+v\n%s%s", result, home.Run("aw", "read", "claude").Stdout, home.Run("aw", "read", host+"reviewer").Stdout)
			}
			if got := home.Run("aw", "read", "fix-login", "--last"); got.Stdout != findings() || got.Stderr != "" {
				t.Errorf("from Claude Code, got %+v", got)
			}

			expect(t, home.Run("aw", "prompt", host+"reviewer", "And now?", "--wait", "--check"), 6, "error")
			expect(t, home.Run("aw", "read", host+"reviewer", "--last"), 1, "no reply")
		})
	}
}
