package delegate

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// inTmux makes the home's commands run as in the first pane of a new server.
func inTmux(home *termtest.Home, program string) *termtest.Tmux {
	tmux := home.StartTmux(program, "")
	tmux.Attach("main")
	home.Env = append(home.Env, fmt.Sprintf("TMUX=%s,%d,0", tmux.Socket, tmux.PID), "TMUX_PANE=%0")
	return tmux
}

// spawnOf is the command line that spawns an asker with some of aw's flags.
func spawnOf(asker *termtest.Asker, flags ...string) []string {
	return slices.Concat([]string{"aw", "spawn", "--name", asker.Name}, flags, asker.Command)
}

func TestSpawnOpensATabOrASplitAndLeavesTheFocus(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		tmux := inTmux(home, program)
		tab, split := home.NewAsker("tab"), home.NewAsker("split")
		if got := expect(t, home.Run(spawnOf(tab, "--prompt", "go; on")...), 0); got != "tab\n" {
			t.Errorf("it printed %q", got)
		}
		tab.WaitForLog("prompt go; on")
		expect(t, home.Run(spawnOf(split, "--split")...), 0)
		expect(t, home.Run("aw", "prompt", "split", "hello"), 0)
		tmux.WaitForFormat("main:", "#{pane_id} #{window_panes} #{session_windows}", "%0 2 2")

		expect(t, home.Run(spawnOf(tab)...), 1, "has the name")
		expect(t, home.Run("aw", "spawn", "no-such-agent"), 1, "cannot run no-such-agent")
		expect(t, home.Run("aw", "spawn", "--cwd", "nowhere", "sh"), 1, "no folder")
		expect(t, home.Run("aw", "spawn", "false"), 4, "before it could be prompted")
		tmux.WaitForFormat("main:", "#{session_windows}", "2")
		expect(t, home.Run("aw", "spawn", "--timeout", "1s", "cat"), 3, "runs on")
	})
}

func TestSpawnPassesArgumentsAndTheEnvironmentAsTheyAre(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	inTmux(home, termtest.Tmuxes(t)[0])
	home.Write("folder #{x};/keep", "")
	agent := termtest.Root() + "/cmd/e2e/delegate/testdata/notes.sh"
	arguments := []string{"a b", "", "$(touch ran)", "#{pane_id}", ";", `\;`, "--split", "line\nbreak", "\xff"}
	home.Env = append(home.Env, "SECRET=it's \xfe")
	expect(t, home.Run(append([]string{"aw", "spawn", "--cwd", "folder #{x};", agent}, arguments...)...), 0, "notes.sh")
	if got, want := home.Read("folder #{x};/notes"), strings.Join(arguments, "|")+"|it's \xfe|%1|"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	// What an agent gives its tools is not for the next agent.
	home.Start("sh", "-c", `CLAUDECODE=1 SECRET=tool aw spawn --cwd . "$0"; echo spawned $?`, agent).WaitFor("spawned 0")
	if got := home.Read("notes"); got != "it's \xfe|%2|" {
		t.Errorf("from an agent's tool, got %q", got)
	}
}

func TestSpawnWaitsOutAFirstQuestion(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	inTmux(home, termtest.Tmuxes(t)[0])
	asker := home.NewAsker("a")
	asker.Order("ask trust me")
	spawning := home.Start(spawnOf(asker, "--prompt", "1")...)
	spawning.WaitFor("a asks you first: trust me")
	asker.Order("rest")
	if code := spawning.Wait().ExitCode(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	asker.WaitForLog("prompt 1")
}

func TestSpawnMakesOrReusesAWorktree(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	inTmux(home, termtest.Tmuxes(t)[0])
	git := func(line string) {
		expect(t, home.Run(strings.Fields(termtest.Need(t, "git")+" -c user.name=a -c user.email=a@example.com "+line)...), 0)
	}
	for _, line := range []string{"init -b main origin", "-C origin commit --allow-empty -m first", "-C origin branch theirs", "clone origin api"} {
		git(line)
	}
	for i, c := range [][2]string{{"fix/login", "api-fix-login"}, {"fix/login", "api-fix-login"}, {"theirs", "api-theirs"}, {"main", "api"}} {
		asker := home.NewAsker(fmt.Sprint("a", i))
		expect(t, home.Run(spawnOf(asker, "--cwd", "api", "--worktree", c[0])...), 0)
		if info := asker.WaitFor(emit.Idle, ""); info.Cwd != home.Path(c[1]) || info.Branch != c[0] || info.Project != "api" {
			t.Errorf("%s: got %+v", c[0], info)
		}
	}
	git("-C api-theirs rev-parse @{upstream}")
	expect(t, home.Run("aw", "spawn", "--cwd", "api", "--worktree", "failed", "false"), 4)
	if _, err := os.Stat(home.Path("api-failed/.git")); err != nil {
		t.Error(err)
	}
	expect(t, home.Run("aw", "spawn", "--cwd", "api", "--worktree", "../up", "sh"), 1, "cannot be the name of a branch")
	expect(t, home.Run("aw", "spawn", "--cwd", "/", "--worktree", "x", "sh"), 1, "needs a git repository")
}

func TestSpawnWithNoHostSaysWhatWouldWork(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	expect(t, home.Run("aw", "spawn", "sh"), 1, "tmux, Zellij, kitty or WezTerm", "aw wrap")
	expect(t, home.Run("env", "KITTY_PID=1", "KITTY_WINDOW_ID=1", "aw", "spawn", "sh"), 1, "aw install kitty")
}

func TestReadAnyPaneOfTmux(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		tmux := inTmux(home, program)
		pane, long := tmux.NewWindow(), strings.Repeat("x", 150)
		tmux.Type(pane, "seq 1000 1099; echo "+long+"'y'")
		if screen := waitForOutput(t, home, long+"y\n", "aw", "read", "--pane", "tmux:"+pane); strings.Contains(screen, "1050") {
			t.Errorf("the screen is:\n%s", screen)
		}
		expect(t, home.Run("aw", "read", "--pane", pane[1:], "--above", "200"), 0, "\n1000\n1001\n")
		expect(t, home.Run("aw", "list", "--panes"), 0, "tmux:"+pane+"  tmux main:1.0  sh\n")
		expect(t, home.Run("aw", "read", "--pane", "tmux:%99"), 1, "cannot read")
		expect(t, home.Run("aw", "read", "--pane", "tmux:main"), 1, "no pane's id")
		expect(t, home.Run("aw", "read", "--pane", "kitty:1"), 1, "aw install kitty")
		expect(t, home.Run("aw", "read"), 2, "either")
	})
}
