package shells

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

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

func TestFishTitlesAResumedAgentAsItWouldWithoutAw(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, `function fish_title; echo "<$argv>"; end`, "alias codex 'codex -s'", sh.load("--wrap-agents"))
		s.programs("claude", "codex")
		s.Env = append(s.Env, "HOLD=1")
		s.start()
		for agent, title := range map[string]string{"claude": "<claude>", "codex": "<command codex -s $argv>"} {
			s.Type(agent + "\r")
			s.await("holding")
			s.Type("\x1a")
			s.prompted()
			s.Type("fg\r")
			s.await("\x1b]0;" + title)
			s.enter("")
		}
		s.wantText(s.enter("functions --no-details fish_title | string collect"), `echo "<$argv>"`)
	}, "fish")
}

// Each paragraph of the file defines claude. Its first line is a comment that says what must come of it.
func TestUsersDefinitionsKeepTheirMeaning(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		files := map[string][]string{"fish": {"fish"}, "bash": {"sh", "bash"}, "zsh": {"sh", "zsh"}}[sh.kind]
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join("testdata", "definitions."+file))
			if err != nil {
				t.Fatal(err)
			}
			for _, definition := range strings.Split(string(text), "\n\n")[1:] {
				sh.wantSameMeaning(t, definition)
			}
		}
	})
}

func (sh shell) wantSameMeaning(t *testing.T, definition string) {
	t.Helper()
	output := regexp.MustCompile(`(?m)(ran|said):.*$`)
	run := func(load string) (lines, leftAlone string) {
		s := sh.prepare(t, definition, load, load)
		s.programs("claude", "box", "own/claude")
		s.Write("claude/file", "")
		s.Env = append(s.Env, "AW_LEFT_ALONE=inherited")
		s.Terminal = s.Start(sh.path, "-i", "-c", `claude 'a  b'; echo "said:left=$AW_LEFT_ALONE"`)
		s.await("said:left=")
		s.Wait()
		lines, leftAlone, _ = strings.Cut(strings.Join(output.FindAllString(s.Output(), -1), "\n"), "said:left=")
		return strings.ReplaceAll(lines, s.Dir, "~"), strings.TrimSpace(leftAlone)
	}
	without, _ := run("")
	with, leftAlone := run(sh.load("--wrap-agents"))

	want, wantLeftAlone := without, "claude"
	if strings.HasPrefix(definition, "# Wrapped") {
		want, wantLeftAlone = regexp.MustCompile(`(?m)^(ran:claude:.*):(:\r?)$`).ReplaceAllString(without, "$1:wrapped$2"), ""
		if want == without {
			t.Errorf("%s\nnever starts the agent: %q", definition, without)
		}
	}
	if without == "" || with != want || leftAlone != wantLeftAlone {
		t.Errorf("%s\ngives %q and leaves %q alone\nwant  %q and %q", definition, with, leftAlone, want, wantLeftAlone)
	}
}
