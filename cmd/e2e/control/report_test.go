package control

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// shell is a prompt at which commands are run one by one, under aw wrap or not.
type shell struct {
	*termtest.Terminal
	ran int
}

func startShell(home *termtest.Home, wrapper ...string) *shell {
	return &shell{Terminal: home.Start(append(wrapper, "sh", "-c", "stty -echo; exec sh -s </dev/tty 2>/dev/null")...)}
}

func (s *shell) run(command string) {
	s.ran++
	s.Type(fmt.Sprintf("%s; echo ran-$((%d)).\r", command, s.ran))
	s.WaitFor(fmt.Sprintf("ran-%d.", s.ran))
}

func (s *shell) hook(agent, payload string) {
	s.run(fmt.Sprintf("echo '%s' | aw hook %s", payload, agent))
}

func TestState(t *testing.T) {
	for name, wrapper := range map[string][]string{"bare": nil, "wrapped": {"aw", "wrap"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := startShell(termtest.NewHome(t), wrapper...)
			for _, c := range []struct {
				command string
				state   emit.State
				message string
			}{
				{`aw state working`, emit.Working, ""},
				{`aw state Blocked --msg "$(printf 'a\033[2J\nb')"`, emit.Waiting, "a[2J b"},
				{`aw state error '{"message":"as an argument"}'`, emit.Error, "as an argument"},
				{`echo '{"message":"on stdin"}' | aw state done`, emit.Done, "on stdin"},
				{`aw state limited --msg 'resets in 2h'`, emit.Limited, "resets in 2h"},
			} {
				sh.run(c.command)
				waitForInfo(t, sh.Terminal, func(i emit.Info) bool { return i.State == c.state && i.Message == c.message })
			}
			if left := time.Until(time.Unix(sh.Info().Until, 0)); left < time.Hour || left > 3*time.Hour {
				t.Errorf("the limit resets in %v", left)
			}
		})
	}
}

func TestStateNamesBadInput(t *testing.T) {
	home := termtest.NewHome(t)
	expect(t, home.Run("aw", "state", "finished"), 2, "not a state", "waiting")
	expect(t, home.Run("aw", "state", "done", "all good"), 2, "--msg")
}

func TestHooksWithoutAWrapper(t *testing.T) {
	t.Parallel()
	for agent, c := range map[string]struct {
		payloads []string
		want     string
	}{
		"claude": {[]string{
			`{"hook_event_name":"UserPromptSubmit"}`, `{"hook_event_name":"PermissionRequest"}`, `{"hook_event_name":"PostToolUse"}`,
			`{"hook_event_name":"Stop","background_tasks":[{"type":"subagent"}]}`, `{"hook_event_name":"Stop"}`,
			`{"hook_event_name":"Notification","notification_type":"idle_prompt"}`,
			`{"hook_event_name":"StopFailure","error":"unknown","last_assistant_message":"Usage limit reached"}`, `{"hook_event_name":"SessionEnd"}`,
		}, "working waiting working done limited "},
		// Another Stop hook has sent Claude Code back to work, which shows at its next tool call.
		"Claude": {[]string{
			`{"hook_event_name":"UserPromptSubmit"}`, `{"hook_event_name":"Stop"}`, `{"hook_event_name":"PreToolUse"}`,
			`{"hook_event_name":"Stop","stop_hook_active":true}`,
		}, "working done working done"},
		"opencode": {[]string{
			`{"type":"session.status","properties":{"sessionID":"a","status":{"type":"busy"}}}`,
			`{"type":"session.created","properties":{"sessionID":"b","info":{"parentID":"a"}}}`, `{"type":"session.idle","properties":{"sessionID":"b"}}`,
			`{"type":"session.error","properties":{"sessionID":"a","error":{"name":"MessageAbortedError"}}}`,
			`{"type":"session.idle","properties":{"sessionID":"a"}}`,
		}, "working idle"},
		"pi": {[]string{
			`{"type":"agent_start"}`, `{"type":"agent_end","stopReason":"error"}`, `{"type":"agent_start"}`, `{"type":"agent_settled"}`,
			`{"type":"agent_start"}`, `{"type":"agent_end","stopReason":"error"}`, `{"type":"agent_settled"}`,
		}, "working done working error"},
	} {
		sh := startShell(termtest.NewHome(t))
		for _, payload := range c.payloads {
			sh.hook(agent, payload)
		}
		if got := strings.Join(slices.Compact(sh.Sets("aw_state")), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", agent, got, c.want)
		}
	}
}

// The glue notifies once an episode, so with no wrapper each report must know of the last.
func TestEpisodesWithoutAWrapper(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	sh := startShell(home)
	var episodes []string
	for _, payload := range []string{
		`{"hook_event_name":"UserPromptSubmit"}`, `{"hook_event_name":"PreToolUse"}`,
		`{"hook_event_name":"PermissionRequest","tool_name":"a secret"}`, `{"hook_event_name":"Notification","notification_type":"permission_prompt"}`,
		`{"hook_event_name":"Stop","last_assistant_message":"a secret"}`, `{"hook_event_name":"UserPromptSubmit"}`, `{"hook_event_name":"Stop"}`,
	} {
		sh.hook("claude", payload)
		episodes = append(episodes, sh.Info().Episode)
		notes, _ := filepath.Glob(home.Path("aw/*.hook"))
		if len(notes) != 1 || strings.Contains(home.Read("aw/"+filepath.Base(notes[0])), "secret") {
			t.Fatalf("after %s, the notes %q are missing or hold the message", payload, notes)
		}
	}
	var firstSeenAt []int
	for _, episode := range episodes {
		firstSeenAt = append(firstSeenAt, slices.Index(episodes, episode))
	}
	if !slices.Equal(firstSeenAt, []int{0, 0, 2, 2, 4, 5, 6}) {
		t.Errorf("the episodes were %q", episodes)
	}
}

// The payloads name no session, so only the processes can tell the nested agent from the one that started it.
func TestANestedAgentLightsNoTab(t *testing.T) {
	for name, wrapper := range map[string][]string{"bare": nil, "wrapped": {"aw", "wrap", "--agent", "pi"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			find := termtest.Need(t, "find") // Any program that is no shell and runs commands will do for an agent.
			agent := func(script string) string { return fmt.Sprintf(`%s . -maxdepth 0 -exec sh %s \;`, find, script) }
			hook := func(event string) string { return `echo '{"type":"` + event + `"}' | aw hook pi` + "\n" }
			home.Write("inner", hook("agent_start")+hook("agent_settled")+hook("session_shutdown"))
			home.Write("outer", hook("agent_start")+agent("inner")+"\n"+hook("ui_prompt_start")+"read -r _")
			term := home.Start(append(wrapper, "sh", "-c", agent("outer"))...)
			term.WaitForVar("aw_state", "waiting")
			if got := slices.Compact(term.Sets("aw_state")); !slices.Equal(got, []string{"working", "waiting"}) {
				t.Errorf("the states were %q", got)
			}
		})
	}
}

// The tmux inherits the wrapper's socket, as would any terminal that the agent starts.
func TestAReportBelongsToItsOwnPane(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	tmux := []string{termtest.Need(t, "tmux"), "-S", home.Path("tmux.sock"), "-f", "/dev/null"}
	t.Cleanup(func() { home.Run(append(tmux, "kill-server")...) })
	home.Write("inner", `echo '{"type":"agent_settled"}' | aw hook pi; aw state error --msg inner; read -r _`)
	sh := startShell(home, "aw", "wrap")
	sh.run("aw state working --msg outer; " + strings.Join(tmux, " ") + " new -d 'sh inner'")
	termtest.Poll(t, func() error {
		if got := home.Run(append(tmux, "display", "-p", "#{@aw_state}")...); got.Stdout != "error\n" {
			return fmt.Errorf("the inner pane has %+v", got)
		}
		return nil
	})
	sh.run("aw state waiting --msg outer")
	sh.WaitForVar("aw_state", "waiting")
	if got := sh.Sets("aw_state"); slices.Contains(got, "error") || slices.Contains(got[slices.Index(got, "working"):], "done") {
		t.Errorf("the outer pane's states were %q", got)
	}
}

func TestAStoppedWrapperSwallowsNoReport(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write("agent", `echo "$AW_SOCKET" >socket; echo ready; until [ -e go ]; do sleep 0.05; done; aw state waiting 2>said; echo told >>said; read -r _`)
	own := home.Start("aw", "wrap", "sh", "agent")
	own.WaitFor("ready")
	_ = own.Cmd.Process.Signal(syscall.SIGSTOP)
	waitForNames(t, home)
	// This pane has inherited the socket, as those of a tmux that the agent has started do.
	home.Start("env", "AW_SOCKET="+strings.TrimSpace(home.Read("socket")), "sh", "-c", "aw state error; read -r _").WaitForVar("aw_state", "error")
	home.Write("go", "")
	waitForFile(t, home, "said", "told\n")
	_ = own.Cmd.Process.Signal(syscall.SIGCONT)
	own.WaitForVar("aw_state", "waiting")
}

// Gemini CLI runs its tools on a terminal that nobody sees. The inner wrapper makes one here.
func TestAReportFromAToolsOwnTerminalCounts(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write("tool", `echo '{"type":"ui_prompt_start"}' | aw hook pi; read -r _`)
	home.Start("aw", "wrap", "--agent", "pi", "sh", "-c", `aw wrap env AW_SOCKET="$AW_SOCKET" sh tool`).WaitFor("aw_state")
	expect(t, home.Run("aw", "wait", "pi", "--until", "waiting", "--timeout", "40s"), 0)
	expect(t, home.Run("aw", "explain", "pi"), 0, "hook:pi.")
}

func TestHookNeverFailsTheAgent(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write(".config/aw/config.toml", "[[[")
	home.Env = append(home.Env, "AW_SOCKET="+home.Path("gone.sock"))
	for _, args := range [][]string{{"claude"}, {"nobody"}, {}, {"--bogus", "x"}} {
		for _, input := range []string{"", "junk", "null", strings.Repeat("[", 1<<20), `{"hook_event_name":7}`} {
			if got := home.RunWithInput(input, append([]string{"aw", "hook"}, args...)...); got.Code != 0 || got.Stdout != "" {
				t.Errorf("%q on %.20q: %+v", args, input, got)
			}
		}
	}
	open, keep, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer keep.Close()
	hook := home.Command("aw", "hook", "claude")
	hook.Stdin = open
	if out, err := hook.Output(); err != nil || len(out) > 0 {
		t.Errorf("with stdin left open: %q, %v", out, err)
	}
}

func TestALargePayloadReachesTheWrapper(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write("payload", `{"prompt":"`+strings.Repeat("x", 31<<20)+`","hook_event_name":"BeforeAgent"}`)
	term := home.Start("aw", "wrap", "--agent", "gemini", "sh", "-c", "while :; do aw hook gemini <payload; sleep 1; done")
	term.WaitForVar("aw_state", "working")
	expect(t, home.Run("aw", "explain", "gemini"), 0, "hook:gemini.BeforeAgent")
}

func TestAProducerInsideSpeaksUntilItClears(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	sh := startShell(home, "aw", "wrap")
	sh.run("aw var aw_state waiting")
	expect(t, home.Run("aw", "wait", "sh", "--until", "waiting", "--timeout", "40s"), 0)
	if sets := sh.Sets("aw_state"); slices.Index(sets, "waiting") != len(sets)-1 {
		t.Errorf("the wrapper did not keep silent: %q", sets)
	}
	sh.run("aw var aw_state ''")
	sh.WaitForVar("aw_state", "idle")
}
