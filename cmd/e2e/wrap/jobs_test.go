package wrap_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const ctrlZ = "\x1a"

// shell is a real interactive shell with job control.
type shell struct {
	*termtest.Terminal
	t       *testing.T
	home    *termtest.Home
	prompts int
}

func inEachShell(t *testing.T, test func(t *testing.T, sh *shell)) {
	t.Parallel()
	for _, argv := range [][]string{{"bash", "--norc", "-i"}, {"zsh", "-f", "-i"}, {"fish", "--no-config", "-i"}} {
		t.Run(argv[0], func(t *testing.T) {
			t.Parallel()
			test(t, startShell(t, argv...))
		})
	}
}

func startShell(t *testing.T, argv ...string) *shell {
	t.Helper()
	termtest.Need(t, argv[0])
	home := termtest.NewHome(t)
	home.Env = append(home.Env, "fish_features=no-query-term") // Nothing here would answer its queries.
	sh := &shell{Terminal: home.Start(argv...), t: t, home: home}
	sh.atPrompt()
	return sh
}

// atPrompt returns once the shell has run one more command.
func (sh *shell) atPrompt() {
	sh.t.Helper()
	sh.prompts++
	sh.Type(fmt.Sprintf("printf 'prompt-%%s.\\n' %d\r", sh.prompts))
	sh.WaitFor(fmt.Sprintf("prompt-%d.", sh.prompts))
}

// start runs an agent, and returns it with its leader and its wrapper.
func (sh *shell) start(argv ...string) []int {
	sh.t.Helper()
	sh.Type(commandLine(argv...) + "\r")
	return family(sh.t, agentOf(sh.t, sh.Terminal))
}

func (sh *shell) suspend(wrapper int) {
	sh.t.Helper()
	sh.Type(ctrlZ)
	waitUntilStopped(sh.t, wrapper, true)
	sh.atPrompt()
}

func TestCtrlZAndFg(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrapped(puppet("tui")...)...)
		for round := range 3 {
			waitForGlyph(t, sh.Terminal)
			sh.suspend(pids[2])
			checkNoGlyph(t, sh.Terminal)
			sh.Resize(withCols(uint16(80 + round)))
			sh.Type("fg\r")
			shows(t, sh.Terminal, fmt.Sprintf("resume %d at %dx30", round+1, 80+round))
			sh.Type(string(rune('a' + round)))
			shows(t, sh.Terminal, fmt.Sprintf(`key "%c"`, 'a'+round))
		}
		sh.Type("q")
		waitUntilGone(t, pids...)
		sh.atPrompt()
		checkNoGlyph(t, sh.Terminal)
	})
}

func TestCtrlZThroughNestedWrappersAndAScript(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		inner := sh.start(append([]string{"sh", "-c", `"$@"; true`, "-"}, wrapped(wrapped(puppet("tui")...)...)...)...)
		sh.suspend(family(t, inner[2])[2])
		sh.Type("fg\r")
		shows(t, sh.Terminal, "resume 1")
		sh.Type("x")
		shows(t, sh.Terminal, `key "x"`)
	})
}

func TestKillEndsAStoppedJob(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrapped(puppet("tui")...)...)
		sh.suspend(pids[2])
		kill(t, -pids[2], syscall.SIGTERM)
		kill(t, -pids[2], syscall.SIGCONT)
		waitUntilGone(t, pids...)
		sh.atPrompt()
	})
}

func TestClosingTheTerminalEndsAStoppedJob(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrapped(puppet("tui")...)...)
		sh.suspend(pids[2])
		sh.HangUp()
		waitUntilGone(t, pids...)
	})
}

func TestBgRunsOnUntilTheAgentNeedsTheTerminal(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrapped("sh", script("background.sh"))...)
		sh.suspend(pids[2])
		sh.Type("bg\r")
		sh.atPrompt()
		sh.home.Write("go", "")
		shows(t, sh.Terminal, "worked on")
		waitUntilStopped(t, pids[2], true)
		sh.atPrompt()
		sh.Type("fg\r")
		waitUntilStopped(t, pids[0], false)
		sh.Type("hello\r")
		shows(t, sh.Terminal, "read hello.")
	})
}

func TestFgOfARunningJob(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrappedShell("echo ready $$; exec sleep 600")...)
		sh.suspend(pids[2])
		sh.Type("bg\r")
		waitUntilStopped(t, pids[0], false)
		sh.atPrompt()
		checkNoGlyph(t, sh.Terminal)
		sh.Type("fg\r")
		waitForGlyph(t, sh.Terminal)
		sh.Type("\x1c") // Ctrl-\
		waitUntilGone(t, pids...)
	})
}

func TestStopFromOutside(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		pids := sh.start(wrapped(puppet("tui")...)...)
		raw := sh.Modes()
		kill(t, pids[2], syscall.SIGSTOP)
		waitUntilStopped(t, pids[2], true)
		sh.atPrompt()
		sh.Type("fg\r")
		termtest.Poll(t, func() error {
			if sh.Modes() != raw {
				return fmt.Errorf("the modes are %v, not %v; the output is %q", sh.Modes(), raw, sh.Passed())
			}
			return nil
		})
		sh.Type("x")
		shows(t, sh.Terminal, `key "x"`)
	})
}

// startInBackground returns the pid of a wrapper that has stopped to wait for the terminal.
func (sh *shell) startInBackground(argv ...string) (wrapper int) {
	sh.t.Helper()
	sh.Type(commandLine(append([]string{"sh", "-c", `echo ready $$; exec "$@"`, "-"}, argv...)...) + " &\r")
	wrapper = agentOf(sh.t, sh.Terminal)
	waitUntilStopped(sh.t, wrapper, true)
	sh.atPrompt()
	return wrapper
}

func TestStartInTheBackgroundWaitsForTheShellsModes(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		wrapper := sh.startInBackground(wrappedShell("stty -a >modes")...)
		sh.Type("fg\r")
		waitUntilGone(t, wrapper)
		if modes := strings.Fields(sh.home.Read("modes")); !slices.Contains(modes, "icanon") || !slices.Contains(modes, "echo") {
			t.Errorf("the agent got the line editor's modes: %s", modes)
		}
	})
}

func TestKillEndsAJobStartedInTheBackground(t *testing.T) {
	inEachShell(t, func(t *testing.T, sh *shell) {
		wrapper := sh.startInBackground(wrapped("cat")...)
		kill(t, wrapper, syscall.SIGTERM)
		kill(t, wrapper, syscall.SIGCONT)
		waitUntilGone(t, wrapper)
	})
}

func TestCtrlZWithNoShellResumesAtOnce(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrapped(puppet("tui")...)...)
	agentOf(t, term)
	term.Type(ctrlZ)
	shows(t, term, "resume 1")
	waitForGlyph(t, term)
	term.Type("q")
	checkExit(t, term, 0)
}

// A shell's line editor takes keys raw, and leaves those after Enter for the command.
func TestKeysLeftByTheLineEditor(t *testing.T) {
	t.Parallel()
	termtest.Need(t, "bash")
	home := termtest.NewHome(t)
	home.Env = append(home.Env, "PS1=prompt>")
	term := home.Start("bash", "--norc", "-i")
	term.WaitFor("prompt>")
	term.Type(commandLine(wrapped(puppet("flood", "0", "7")...)...) + "\rone\rtw")
	term.WaitFor("ready")
	term.Type("o")
	want := "one\rtwo"
	if runtime.GOOS == "darwin" {
		want = "one\ntwo" // There the kernel treats the keys as typed anew when the line editor ends.
	}
	termtest.Poll(t, func() error {
		if input := home.Read("input"); input != want {
			return fmt.Errorf("the agent read %q", input)
		}
		return nil
	})
}
