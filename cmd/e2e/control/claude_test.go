package control

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

type object = map[string]any

// model stands in for Anthropic's API: it asks to run one command, and once that has run it answers.
func model(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Model    string
		Tools    []any
		Messages json.RawMessage
	}
	if r.URL.Path != "/v1/messages" || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "The word is pineapple."}, "end_turn"
	if len(request.Tools) > 0 && !strings.Contains(string(request.Messages), `"tool_result"`) {
		block, stop = object{"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": `{"command":"touch made"}`}
	}
	time.Sleep(time.Second) // A model thinks.
	w.Header().Set("Content-Type", "text/event-stream")
	usage := object{"input_tokens": 1, "output_tokens": 1}
	for _, event := range []object{
		{"type": "message_start", "message": object{"id": fmt.Sprint("msg_", time.Now().UnixNano()), "role": "assistant", "model": request.Model, "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}

// The release is named by a variable, since its first-run questions change too often to take whichever is installed.
func TestAScriptDrivesTheRealClaudeCode(t *testing.T) {
	claude := os.Getenv("AW_TEST_CLAUDE")
	if claude == "" {
		termtest.Missing(t, "Claude Code, named by AW_TEST_CLAUDE")
	}
	for evidence, config := range map[string]string{"status:": "", "screen:": "[wrap]\nanswer_status = false\n"} {
		t.Run(strings.TrimSuffix(evidence, ":"), func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(model))
			t.Cleanup(server.Close)
			home := termtest.NewHome(t)
			const key = "sk-ant-api03-not-a-real-key-for-tests"
			home.Write(".config/aw/config.toml", config)
			home.Write(".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":[%q]},`+
				`"projects":{%q:{"hasTrustDialogAccepted":true}}}`, key[len(key)-20:], home.Dir))
			// The proxy keeps whatever else it asks for on this machine.
			home.Env = append(home.Env, "ANTHROPIC_API_KEY="+key, "ANTHROPIC_BASE_URL="+server.URL, "CLAUDE_CODE_TMPDIR="+home.Dir,
				"HTTPS_PROXY="+server.URL, "HTTP_PROXY="+server.URL, "NO_PROXY=127.0.0.1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
				"CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL=1")
			term := home.Start("aw", "wrap", claude, "--permission-mode", "default")
			term.WaitFor("\x1b[c")
			term.Type("\x1b[?62c")
			term.WaitForVar("aw_state", "idle")

			expect(t, home.Run("aw", "prompt", "claude", "make a file\nand say the word", "--wait", "--timeout", "60s"), 0, "waiting")
			expect(t, home.Run("aw", "prompt", "claude", "1"), 5, "approve")
			asks := decode[listed](t, home.Run("aw", "get", "claude", "--json"))
			expect(t, home.Run("aw", "answer", "claude", "yes", "--episode", asks.Episode), 0)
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
