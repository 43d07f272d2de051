package agents

import (
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestAScriptDrivesTheRealClaudeCode(t *testing.T) {
	for evidence, config := range map[string]string{"status:": "", "screen:": "[wrap]\nanswer_status = false\n"} {
		t.Run(strings.TrimSuffix(evidence, ":"), func(t *testing.T) {
			home := termtest.NewHome(t)
			home.Write(".config/aw/config.toml", config)
			installClaude(t, home, home.Dir, claudeModel("Bash", object{"command": "touch made"}, "The word is pineapple."))
			term := home.Start("aw", "wrap", "claude", "--permission-mode", "default")
			term.WaitFor("\x1b[c")
			term.Type("\x1b[?62c")
			term.WaitForVar("aw_state", "idle")

			expect(t, home.Run("aw", "prompt", "claude", "make a file\nand say the word", "--wait", "--timeout", "60s"), 0, "waiting")
			expect(t, home.Run("aw", "prompt", "claude", "1"), 5, "approve")
			expect(t, home.Run("aw", "answer", "claude", "yes", "--episode", episodeOf(t, home, "claude")), 0)
			expect(t, home.Run("aw", "wait", "claude", "--until", "done", "--timeout", "60s"), 0)
			expect(t, home.Run("aw", "get", "claude"), 0, "The word is pineapple.")
			expect(t, home.Run("ls", "made"), 0)
			expect(t, home.Run("aw", "read", "claude"), 0, "and say the word", "The word is pineapple.")
			expect(t, home.Run("aw", "explain", "claude"), 0, evidence)
			if got := strings.Join(slices.Compact(term.Sets("aw_state")), " "); got != "idle working waiting working done" {
				t.Errorf("the states were %s", got)
			}
			term.Type("/exit\r")
			term.Wait()
		})
	}
}
