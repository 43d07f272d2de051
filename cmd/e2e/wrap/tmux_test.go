package wrap_test

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// tmuxWithBash returns a server, and a pane whose shell has job control.
func tmuxWithBash(t *testing.T, home *termtest.Home, program string) (*termtest.Tmux, string) {
	t.Helper()
	tmux := home.StartTmux(program, "")
	return tmux, tmux.Do("new-window", "-t", "main:", "-P", "-F", "#{pane_id}", termtest.Need(t, "bash"), "--norc")
}

func TestTmuxCallsThePaneAfterTheAgent(t *testing.T) {
	termtest.NeedLinux(t, "tmux, which names a pane by argv[0]")
	termtest.EachTmux(t, func(t *testing.T, program string) {
		for line, want := range map[string]string{
			"aw wrap ./claude --resume":             "claude",
			"aw wrap --name api env A=1 ./claude":   "claude",
			"aw wrap ./npx -y @openai/codex":        "codex",
			"aw wrap --agent claude ./ssh box -t x": "claude",
			"aw wrap cat":                           "cat",
		} {
			home := termtest.NewHome(t)
			for _, name := range []string{"claude", "npx", "ssh"} {
				home.Write(name, "#!/bin/sh\nexec cat\n")
			}
			tmux, pane := tmuxWithBash(t, home, program)
			tmux.Type(pane, line)
			tmux.WaitForFormat(pane, "#{pane_current_command}", want)
		}
	})
}

func TestTmuxOpensSplitsInTheAgentsFolder(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		if err := os.MkdirAll(home.Path("a b/c"), 0o755); err != nil {
			t.Fatal(err)
		}
		tmux, pane := tmuxWithBash(t, home, program)
		tmux.Type(pane, "aw wrap bash --norc")
		tmux.Type(pane, "cd 'a b'")
		tmux.WaitForFormat(pane, "#{pane_current_path}", home.Path("a b"))
		tmux.Type(pane, "(cd c && exec cat)")
		tmux.WaitForFormat(pane, "#{pane_current_path}", home.Path("a b/c"))
	})
}

// An editor that the agent opens is on the PTY, so a search of the pane's terminal misses it. The docs have a script.
func TestDocumentedScriptFindsAnEditorBehindTheWrapper(t *testing.T) {
	termtest.Need(t, "pgrep")
	page, _ := os.ReadFile(filepath.Join(termtest.Root(), "docs", "wrapper.md"))
	text := regexp.MustCompile("#!/bin/sh[^`]*").Find(page)
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		check := home.Write("runs-vim", string(text))
		// macOS would refuse to run a copy of its own cat.
		editor := copyIntoHome(t, home, puppet("tui")[0], "nvim")
		tmux, pane := tmuxWithBash(t, home, program)
		tmux.Type(pane, commandLine(wrappedShell(editor+" "+puppetFlag+" tui; exec cat")...))
		pid := agentIn(t, func() string { return tmux.Do("capture-pane", "-p", "-t", pane) })
		if result := home.Run(check, tmux.Format(pane, "#{pane_pid}")); result.Code != 0 {
			t.Errorf("the editor was not found: %+v", result)
		}
		tmux.Do("send-keys", "-t", pane, "q")
		waitUntilGone(t, pid)
		if result := home.Run(check, tmux.Format(pane, "#{pane_pid}")); result.Code != 1 {
			t.Errorf("an editor was found after it had closed: %+v", result)
		}
	})
}

func TestCrashInTmuxRestoresThePane(t *testing.T) {
	const modes = "alternate=#{alternate_on} cursor=#{cursor_flag} mouse=#{mouse_any_flag}"
	termtest.EachTmux(t, func(t *testing.T, program string) {
		// A crash of the agent is news, which tmux holds until it is seen.
		for victim, shown := range []string{"error", "error", ""} {
			tmux, pane := tmuxWithBash(t, termtest.NewHome(t), program)
			client := tmux.Attach("main")
			tmux.Type(pane, commandLine(wrapped(puppet("tui")...)...))
			pids := family(t, agentIn(t, func() string { return tmux.Do("capture-pane", "-p", "-t", pane) }))
			tmux.WaitForFormat(pane, modes, "alternate=1 cursor=0 mouse=1")
			waitForGlyph(t, client)
			kill(t, pids[victim], syscall.SIGKILL)
			tmux.WaitForFormat(pane, modes, "alternate=0 cursor=1 mouse=0")
			client.WaitForVar("aw_state", shown)
			waitUntilGone(t, pids...)
		}
	})
}

func TestClosingAPaneLeavesNoGlyph(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		tmux, pane := tmuxWithBash(t, termtest.NewHome(t), program)
		client := tmux.Attach("main")
		tmux.Type(pane, commandLine(wrapped(puppet("tui")...)...))
		pids := family(t, agentIn(t, func() string { return tmux.Do("capture-pane", "-p", "-t", pane) }))
		waitForGlyph(t, client)
		tmux.Do("kill-pane", "-t", pane)
		waitUntilGone(t, pids...)
		client.WaitForVar("aw_state", "")
	})
}
