package setup_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// hookCommands has each event's commands.
func hookCommands(t *testing.T, settings string) map[string][]string {
	t.Helper()
	var parsed struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	check(t, json.Unmarshal([]byte(settings), &parsed))
	commands := map[string][]string{}
	for event, groups := range parsed.Hooks {
		for _, group := range groups {
			for _, hook := range group.Hooks {
				commands[event] = append(commands[event], hook.Command)
			}
		}
	}
	return commands
}

func TestClaudeGetsOnlyTheEventsOfItsVersion(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	for _, c := range []struct{ version, has, lacks string }{
		{"no idea", "UserPromptSubmit PreToolUse PostToolUse Notification Stop", "SessionStart SessionEnd PermissionRequest StopFailure Interrupt"},
		{"2.1.358 (Claude Code)", "SessionEnd PermissionRequest StopFailure Interrupt", ""},
		{"no idea again", "Interrupt", ""},
		{"2.1.9 (Claude Code)", "Stop SessionEnd PermissionRequest", "StopFailure Interrupt"},
	} {
		fakeProgram(home, "claude", c.version)
		aw(t, home, 0, "install --yes claude")
		commands := hookCommands(t, home.Read(claudeSettings))
		for event := range strings.FieldsSeq(c.has) {
			if len(commands[event]) != 1 {
				t.Errorf("%s: %s has %q", c.version, event, commands[event])
			}
		}
		for event := range strings.FieldsSeq(c.lacks) {
			wantNone(t, home.Read(claudeSettings), event)
		}
	}
}

func TestGenPrintsWhatInstallWrites(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	fakeProgram(home, "claude", "2.1.100")
	for agent, file := range map[string]string{
		"claude": claudeSettings, "gemini": geminiSettings, "opencode": ".config/opencode/plugins/aw.js", "pi": ".pi/agent/extensions/aw.js",
	} {
		aw(t, home, 0, "install --yes "+agent)
		if printed := aw(t, home, 0, "gen "+agent); printed == "" || printed != home.Read(file) {
			t.Errorf("aw gen %s prints %q", agent, printed)
		}
	}
}

func TestTheUsersHooksStay(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	aw(t, home, 0, "install --yes claude")
	if stop := hookCommands(t, home.Read(claudeSettings))["Stop"]; len(stop) != 2 || stop[0] != "say done" {
		t.Errorf("Stop has %q", stop)
	}
	// The user adds a hook to aw's group, and a tool rewrites the whole file.
	var settings any
	shared := strings.Replace(home.Read(claudeSettings), `"timeout": 5`, `"timeout": 5}, {"command": "mine"`, 1)
	check(t, json.Unmarshal([]byte(shared), &settings))
	rewritten, _ := json.Marshal(settings)
	home.Write(claudeSettings, string(rewritten))
	aw(t, home, 0, "uninstall --yes claude")
	wantAll(t, home.Read(claudeSettings), "say done", `{"hooks":[{"command":"mine"}]}`, `"Notification":[]`)
	wantNone(t, home.Read(claudeSettings), "aw hook", "PreToolUse")
}

func TestAHookIsSilentWhereAwIsAbsent(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	commands := slices.Concat(hookCommands(t, aw(t, home, 0, "gen claude"))["Stop"], hookCommands(t, aw(t, home, 0, "gen gemini"))["AfterAgent"])
	home.Env = append(home.Env, "PATH=/nowhere")
	for _, shell := range []string{"sh", "bash", "zsh"} {
		for _, command := range commands {
			if result := home.RunWithInput("{}", termtest.Need(t, shell), "-c", command); result != (termtest.Result{}) {
				t.Errorf("%s -c %q: %+v", shell, command, result)
			}
		}
	}
}

func TestAHookFindsAwWithABarePath(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	command := hookCommands(t, aw(t, home, 0, "gen claude"))["Stop"][0]
	home.Write(".local/bin/aw", "#!/bin/sh\nread -r payload; echo \"$* $payload\"\n")
	home.Env = append(home.Env, "PATH=/nowhere")
	if result := home.RunWithInput("{}\n", "/bin/sh", "-c", command); result != (termtest.Result{Stdout: "hook claude {}\n"}) {
		t.Errorf("got %+v", result)
	}
}

// playPlugin loads an agent's plugin in a stand-in for the agent, with fakeAW, if any, as aw.
func playPlugin(t *testing.T, agent, fakeAW string) (home *termtest.Home, quit func()) {
	t.Helper()
	node := termtest.Need(t, "node")
	home = bareHome(t)
	plugin := home.Write("plugin.mjs", aw(t, home, 0, "gen "+agent))
	home.Env = append(home.Env, "PATH="+home.Path("bin"))
	if fakeAW != "" {
		script, err := os.ReadFile(filepath.Join("testdata", fakeAW))
		check(t, err)
		home.Write("bin/aw", string(script))
		home.Env = append(home.Env, "PATH="+home.Path("bin")+":"+os.Getenv("PATH"))
	}
	driver, err := filepath.Abs("testdata/play-agent.mjs")
	check(t, err)
	// The shell outlives the agent, as a user's does.
	run := home.Start("/bin/sh", "-c", `"$@"; echo "code $?"; read -r _`, "sh", node, driver, agent, plugin)
	run.WaitFor("played\r\n")
	return home, func() {
		run.Type("\n")
		run.WaitFor("code ")
		if got := strings.Join(strings.Fields(run.Output()), " "); got != "played code 0" {
			t.Errorf("the user saw: %s", got)
		}
	}
}

func TestPluginsSendEventsInOrderWithoutWaiting(t *testing.T) {
	t.Parallel()
	for agent, want := range map[string]string{
		"opencode": `hook opencode {"type":"session.status","properties":{"sessionID":"main","status":{"type":"busy"}}}
hook opencode {"type":"permission.asked","properties":{"sessionID":"sub"}}
hook opencode {"type":"session.idle","properties":{"sessionID":"main"}}
`,
		"pi": `hook pi {"type":"agent_start"}
hook pi {"type":"agent_end","stopReason":"error","errorMessage":"429"}
hook pi {"type":"agent_settled","stopReason":"error","errorMessage":"429","aborted":false}
hook pi {"type":"session_shutdown","reason":"quit"}
`,
	} {
		t.Run(agent, func(t *testing.T) {
			home, quit := playPlugin(t, agent, "held-aw.sh")
			if home.Read("events") == want {
				t.Error("the agent waited for each event to reach an aw that hangs")
			}
			home.Write("release", "")
			waitForEvents(t, home, want)
			quit()
			if agent == "opencode" {
				waitForEvents(t, home, want+`hook opencode {"type":"server.instance.disposed"}`+"\n")
			}
		})
	}
}

func waitForEvents(t *testing.T, home *termtest.Home, want string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if got := home.Read("events"); got != want {
			return fmt.Errorf("aw got:\n%s", got)
		}
		return nil
	})
}

func TestPluginsAreSilentWhereAwIsAbsent(t *testing.T) {
	t.Parallel()
	for _, agent := range []string{"opencode", "pi"} {
		_, quit := playPlugin(t, agent, "")
		quit()
	}
}

func TestTheSkillIsOfferedKeptUpToDateAndRemoved(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	run := func(line string) string {
		result := home.Run(strings.Fields("aw " + line)...)
		if result.Code != 0 {
			t.Fatalf("aw %s: %+v", line, result)
		}
		return result.Stdout
	}
	const claude, codex = ".claude/skills/aw/SKILL.md", ".codex/skills/aw/SKILL.md"
	skill := run("gen skill")
	if said := run("install --yes claude"); !strings.Contains(said, "aw install --skill claude") || home.Read(claude) != "" {
		t.Errorf("it said:\n%s", said)
	}
	run("install --yes --skill claude codex")
	home.Write(claude, skill+"An older aw wrote this.\n")
	if run("install --yes claude"); home.Read(claude) != skill || home.Read(codex) != skill {
		t.Errorf("the skills are %q and %q", home.Read(claude), home.Read(codex))
	}
	run("install --yes --no-skill claude")
	if home.Read(claude) != "" || home.Read(".claude/settings.json") == "" {
		t.Error("--no-skill did not remove the skill alone")
	}
	if run("uninstall --yes"); home.Run("ls", ".codex").Code == 0 {
		t.Error("uninstall has left the folder that it made")
	}
}
