package transcript

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/detect"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func newHome(t *testing.T) (write func(name, text string)) {
	home := filepath.Join(t.TempDir(), "a [home]")
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	return func(name, text string) {
		path := filepath.Join(home, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
}

// The files were written by the real agents, for a turn with a tool. Long texts, and the fields that no rule reads, are left out.
func TestEachAgentsFileGivesTheReplyAlone(t *testing.T) {
	write, clues := newHome(t), Clues{Began: time.Now().Add(-time.Minute), Folder: "/home/dev/app", Prompt: "first prompt here"}
	for agent, path := range map[string]string{
		"claude": ".claude/projects/app/1.jsonl", "codex": ".codex/sessions/2026/12/31/rollout-1.jsonl",
		"gemini": ".gemini/tmp/app/chats/session-1.jsonl", "pi": ".pi/agent/sessions/app/1.jsonl",
	} {
		text, err := os.ReadFile("testdata/" + agent + ".jsonl")
		rules := detect.Open("").Reader(agent).Transcript()
		write(path, string(text))
		if reply, found := LastReply(rules, clues); err != nil || !found || strings.TrimSpace(reply) != "# Findings\n\n1. **one** here\n2. two" {
			t.Errorf("%s: got %q, %t, %v", agent, reply, found, err)
		}
		start, _, _ := strings.Cut(string(text), "Findings")
		write(path, start)
		if reply, found := LastReply(rules, clues); !found || reply != "" {
			t.Errorf("%s, while the reply is being written: got %q, %t", agent, reply, found)
		}
	}
}

func TestOnlyTheAgentsOwnFileCounts(t *testing.T) {
	turn := func(folder, prompt string, replies ...string) string {
		text := fmt.Sprintf(`{"type":"user","cwd":%q,"message":{"content":%q}}`+"\n", folder, prompt)
		for _, reply := range replies {
			text += fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"text","text":%q}]}}`+"\n", reply)
		}
		return text
	}
	for name, c := range map[string]struct {
		files          []string
		prompt, screen string
		want           string
	}{
		"the same prompt in two worktrees":  {[]string{turn("/app/tree", "fix it", "theirs"), turn("/app", "fix it", "ours")}, "fix it", "", "ours"},
		"two prompts in one folder":         {[]string{turn("/app", "test it", "theirs"), turn("/app", "fix it", "ours")}, "fix it", "theirs", "ours"},
		"the same in both, but the screen":  {[]string{turn("/app", "fix it", "theirs"), turn("/app", "fix it", "**ours**")}, "fix it", "● ours", "**ours**"},
		"nothing tells them apart":          {[]string{turn("/app", "fix it", "theirs"), turn("/app", "fix it", "ours")}, "fix it", "", "none"},
		"only another agent has a file":     {[]string{turn("/app", "test it", "OK")}, "fix it", "OK, fixed", "none"},
		"the prompt was an argument":        {[]string{turn("/app", "fix it", "ours")}, "", "ours", "ours"},
		"a reply in two parts":              {[]string{turn("/app/src", "fix it", "one", "two")}, "fix it", "", "one\n\ntwo"},
		"a slash command follows the reply": {[]string{turn("/app", "fix it", "ours") + turn("/app", "<command-name>")}, "", "ours", "ours"},
		"a paste between tags":              {[]string{turn("/app", "<paste>review all of this</paste>", "ours")}, "review all of this", "", "ours"},
		"an earlier turn has a reply":       {[]string{turn("/app", "look", "old") + turn("/app", "fix it")}, "fix it", "old", ""},
	} {
		write := newHome(t)
		for i, text := range c.files {
			write(fmt.Sprintf(".claude/projects/app/%d.jsonl", i), text)
		}
		rules, clues := detect.Open("").Reader("claude").Transcript(), Clues{time.Now().Add(-time.Minute), "/app", c.prompt, []string{c.screen}}
		if reply, found := LastReply(rules, clues); found != (c.want != "none") || found && reply != c.want {
			t.Errorf("%s: got %q, %t", name, reply, found)
		}
		clues.Began = time.Now().Add(time.Minute)
		if reply, found := LastReply(rules, clues); found {
			t.Errorf("%s: a file from before the turn gave %q", name, reply)
		}
	}
}

func TestAFileIsReadBackwardsWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lines")
	rapid.Check(t, func(t *rapid.T) {
		var lines, got []string
		for i, length := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, firstBlock - 1, firstBlock, 3 * firstBlock}), 0, 6).Draw(t, "lengths") {
			lines = append(lines, strings.Repeat(fmt.Sprint(i), length))
		}
		_ = os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600)
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		for line := range backwards(file) {
			got = slices.Insert(got, 0, string(line))
		}
		if !slices.Equal(got, slices.DeleteFunc(lines, func(line string) bool { return line == "" })) {
			t.Fatalf("got %d lines", len(got))
		}
	})
}
