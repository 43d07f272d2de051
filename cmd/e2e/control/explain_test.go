package control

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/wrap"
)

func recording(name string) string {
	return filepath.Join(termtest.Root(), "testdata/recordings", name+".cast.gz")
}

func TestExplainALiveAgent(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	term.Type("ask\r")
	term.WaitForVar("aw_state", "waiting")
	home.Write(".local/state/aw/glue.jsonl", fmt.Sprintf(`{"t":1,"episode":%q,"event":"held","state":"waiting","reason":"looked-at"}`+"\n"+
		`damaged`+"\n"+`{"t":2,"episode":"another","event":"notified"}`+"\n", term.Info().Episode))
	expect(t, home.Run("aw", "explain"), 0, "a is waiting", "generic.yes-or-no", "Delete it? [y/N]", "held: looked-at")
	expect(t, home.Run("aw", "explain", "--notices"), 0, "episode another")
	if e := decode[wrap.Explanation](t, home.Run("aw", "explain", "a", "--json", "--last", "1")); len(e.Changes) != 1 || len(e.Notices) != 1 ||
		e.Changes[0].Reason != "screen:"+e.Rule {
		t.Errorf("got %+v", e)
	}

	log := ".local/state/aw/wrap.jsonl"
	termtest.Poll(t, func() error {
		if text := home.Read(log); !strings.Contains(text, "screen:generic.yes-or-no") {
			return fmt.Errorf("the log is %q", text)
		}
		return nil
	})
	if info, err := os.Stat(home.Path(log)); err != nil || info.Mode() != fs.FileMode(0o600) || strings.Contains(home.Read(log), "Delete") {
		t.Errorf("the log is %v, %v: %s", info, err, home.Read(log))
	}
	term.HangUp()
	term.Wait()
	expect(t, home.Run("aw", "explain", "--log"), 0, "screen:generic.yes-or-no")
}

func TestExplainARecording(t *testing.T) {
	home := termtest.NewHome(t)
	expect(t, home.Run("aw", "explain", recording("gemini/edit"), "--at", "16"), 0, "gemini is waiting", "gemini.approval", "Allow once")
	expect(t, home.Run("aw", "explain", "missing.cast"), 1, "no such file")
}

func TestARecordedRunReplaysToTheSameStates(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if err := os.Chmod(home.Write("run.cast", "old"), 0o644); err != nil {
		t.Fatal(err)
	}
	term := startAgent(home, "--record", "run.cast")
	term.Type("日本\r")
	term.WaitForVar("aw_state", "done")
	term.Type("run aw state error --msg boom\r")
	term.WaitForVar("aw_state", "error")
	term.Type(`run echo '{"type":"agent_start"}' | aw hook pi; echo '{"type":"ui_prompt_start"}' | aw hook pi` + "\r")
	term.WaitForVar("aw_state", "waiting")
	term.Type("crash\r")
	term.Wait()
	var replayed []string
	for line := range strings.Lines(home.Run("aw", "replay", "--json", "run.cast").Stdout) {
		replayed = append(replayed, string(decode[wrap.Change](t, termtest.Result{Stdout: line}).State))
	}
	if live := term.Sets("aw_state"); !slices.Equal(slices.Compact(append(replayed, "")), slices.Compact(live)) {
		t.Errorf("replayed %q, live %q", replayed, live)
	}
	whole := home.Read("run.cast")
	home.Write("cut.cast", whole[:strings.LastIndex(whole, "\n[")+1])
	expect(t, home.Run("aw", "replay", "cut.cast"), 0, "incomplete")
	if info, err := os.Stat(home.Path("run.cast")); err != nil || info.Mode() != fs.FileMode(0o600) {
		t.Errorf("the recording is %v, %v", info, err)
	}
}

func TestACostlyRuleSkipsFramesAndKeepsUp(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	rules := ""
	for n := range 20 {
		rules += fmt.Sprintf("[[rule]]\nid = 'slow.%d'\nsays = 'working'\nin = 'screen'\nmatch = '(?s)(.?){200}[0-9]{%d}[yz]'\n", n, n+1)
	}
	home.Write(".config/aw/rules/slow.toml", rules)
	term := home.Start("aw", "wrap", "--agent", "slow", "--record", "run.cast", "sh", "-c",
		`until grep -q aw:skip run.cast; do seq -s ' ' $((n += 1)) $((n + 800)); sleep 0.1; done; printf '\033[2J\033[HDelete it? [y/N] '; read -r _`)
	term.WaitFor("800")
	waitForNames(t, home, "slow")
	term.WaitForVar("aw_state", "waiting")
}

func TestRules(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	mine := home.Write(".config/aw/rules/mine.toml", "[[rule]]\nid = 'mine.asks'\nsays = 'waiting'\nin = 'screen'\nmatch = 'Shall I'\n")
	expect(t, home.Run("aw", "rules"), 0, "claude.spinner", "built-in", mine)
	home.Write(".config/aw/rules/claude.toml", "\n\nrule = [")
	expect(t, home.Run("aw", "rules", "claude"), 1, "claude.spinner", "claude.toml:3")
	term := home.Start("aw", "wrap", home.Write("mine", "#!/bin/sh\necho Shall I; read -r _"))
	term.WaitForVar("aw_state", "waiting")
	term.WaitFor("claude.toml:3")
}
