package delegate

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestLastIsWholeFromAHookAndWarnsOfTheScreen(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start("aw", "wrap", "--name", "a", termtest.Root()+"/cmd/e2e/control/testdata/agent.sh")
	term.WaitForVar("aw_state", "idle")
	expect(t, home.Run("aw", "read", "a", "--last"), 1, "no turn yet")
	expect(t, home.Run("aw", "prompt", "a", "hello", "--wait", "--check"), 0)
	if result := home.Run("aw", "read", "a", "--last"); !strings.HasPrefix(result.Stdout, "reply to hello\n") || !strings.Contains(result.Stderr, "may be cut") {
		t.Errorf("got %+v", result)
	}

	home.Write("start.json", `{"hook_event_name":"UserPromptSubmit"}`)
	for _, lines := range []int{80, 20_000, 100_000} {
		var reply strings.Builder
		for n := range lines {
			fmt.Fprintf(&reply, "%d. **é** \"😀\"\t<b>\n", n)
		}
		payload, _ := json.Marshal(map[string]string{"hook_event_name": "Stop", "last_assistant_message": reply.String()})
		home.Write("stop.json", string(payload))
		prompt := "run aw hook claude <start.json; until [ -e go ]; do sleep 0.05; done; rm go; sleep 1; aw hook claude <stop.json"
		prompting := inBackground(home, "aw", "prompt", "a", prompt, "--wait", "--check")
		term.WaitForVar("aw_state", string(emit.Working))
		expect(t, home.Run("aw", "read", "a", "--last"), 1, "has not ended")
		home.Write("go", "")
		expect(t, prompting(), 0)
		result := home.Run("aw", "read", "a", "--last")
		// A reply of over 1 MiB is cut, and aw must say so.
		if isWhole := result.Stdout == reply.String(); result.Code != 0 || isWhole != (len(payload) < 1<<20) || isWhole != (result.Stderr == "") {
			t.Errorf("%d lines: got %d of %d bytes, exit code %d and %q", lines, len(result.Stdout), reply.Len(), result.Code, result.Stderr)
		}
	}
}
