package shells

import "testing"

func TestAgentsRunUnderWrap(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load("--wrap-agents"), sh.load("--wrap-agents"))
		s.programs("claude")
		s.start()
		got := s.enter("CODE=3 claude --help 'a  b'")
		s.wantText(got, "ran:claude:--help a  b:wrapped:", "READY3>")
		if name := got.last("running"); name != "" {
			t.Errorf("the shell spoke for the agent, as %q", name)
		}
		s.wantText(s.enter("command claude"), "ran:claude:::")

		s.wantText(s.enter("type opencode"), "READY1>")
		s.programs("opencode")
		s.wantText(s.enter("opencode"), "ran:opencode::wrapped:")
	})
}

func TestWrappingIsAnOption(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		for _, c := range []struct{ config, flag, want string }{
			{"", "", ""}, {"wrap_agents = true", "", "wrapped"}, {"wrap_agents = true", "--no-wrap-agents", ""},
		} {
			s := sh.prepare(t, sh.load(c.flag))
			s.Write(".config/aw/config.toml", "[shell]\n"+c.config)
			s.programs("claude")
			s.wantText(s.start().enter("claude"), "ran:claude::"+c.want+":")
		}
	})
}

func TestUsersDefinitionsAreKept(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.source("agents"), sh.load("--wrap-agents"), sh.load("--wrap-agents"))
		s.programs("claude", "codex", "gemini", "own/opencode")
		s.start()
		s.wantText(s.enter("claude x"), "ran:claude:--model big x:wrapped:")
		s.wantText(s.enter("cc x"), "ran:claude:--model big --continue x:wrapped:")
		s.wantText(s.enter("codex x"), "about to command codex", "ran:codex:--search x:wrapped:")
		s.wantText(s.enter("opencode x"), "ran:opencode:x:wrapped:")
		s.wantText(s.enter("pi"), "3.14159")
		s.Type("gemini --y\t")
		s.await("olo")
		s.wantText(s.enter(""), "ran:gemini:--yolo:wrapped:")
	})
}

func TestWrappedAgentStopsAndResumes(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load("--wrap-agents"))
		s.programs("claude")
		s.start().Type("HOLD=1 claude\r")
		s.await("holding")
		s.Type("\x1a")
		s.prompted()
		s.Type("fg\r")
		s.await("SetUserVar=running=")
		got := s.enter("")
		if name := got.last("running"); name != "" {
			t.Errorf("the shell spoke for the agent, as %q", name)
		}
	})
}
