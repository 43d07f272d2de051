package wrap_test

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"

	"github.com/creack/pty"
)

var forwarded = []os.Signal{
	syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2,
	syscall.SIGALRM, syscall.SIGABRT, syscall.SIGTSTP, syscall.SIGCONT, syscall.SIGWINCH,
}

func withCols(cols uint16) pty.Winsize {
	return pty.Winsize{Cols: cols, Rows: usualSize.Rows}
}

func TestExitCodesCarryOver(t *testing.T) {
	t.Parallel()
	for _, code := range []int{0, 1, 42, 130, 255} {
		term := termtest.NewHome(t).Start(wrappedShell(fmt.Sprintf("echo bye; exit %d", code))...)
		checkExit(t, term, code)
		checkSame(t, "the output", term.Passed(), "bye\r\n")
		checkNoGlyph(t, term)
	}
}

func TestDeathsBySignalCarryOver(t *testing.T) {
	t.Parallel()
	for _, sig := range []syscall.Signal{
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGKILL, syscall.SIGSEGV,
		syscall.SIGPIPE, syscall.SIGTERM, syscall.SIGUSR1,
	} {
		if signal.Ignored(sig) {
			continue // the tests run as a background job of a script
		}
		term := termtest.NewHome(t).Start(wrappedShell(fmt.Sprintf("ulimit -c 0; kill -%d $$", sig))...)
		checkDeath(t, term, sig)
		checkSame(t, "the output", term.Passed(), "")
	}
}

func TestCommandsThatCannotRun(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write("plain", "text")
	home.Write("orphan", "#!/no/such/interpreter\n")
	for command, want := range map[string]struct {
		code int
		says string
	}{
		"no-such-agent": {127, "command not found"},
		"./missing":     {127, "no such file"},
		"./plain":       {126, "permission denied"},
		"./orphan":      {127, "interpreter is missing"},
		"/":             {126, "is a directory"},
	} {
		term := home.Open(usualSize)
		before := term.Modes()
		term.Run(home.Command(wrapped(command)...))
		checkExit(t, term, want.code)
		term.WaitFor(want.says)
		if term.Modes() != before {
			t.Errorf("%s left the terminal's modes changed", command)
		}
		if piped := home.Run(wrapped(command)...); piped.Code != want.code || !strings.Contains(piped.Stderr, want.says) {
			t.Errorf("on pipes, %s gave %+v", command, piped)
		}
	}
}

func TestCommandsAreFoundAsAShellFindsThem(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if err := os.Chmod(home.Write("bin/no-shebang", `echo "ran $1"`), 0o755); err != nil {
		t.Fatal(err)
	}
	home.Env = append(home.Env, "PATH=bin")
	term := home.Start(wrapped("no-shebang", "it")...)
	checkExit(t, term, 0)
	checkSame(t, "the output", term.Passed(), "ran it\r\n")
}

func TestArgumentsAreVerbatim(t *testing.T) {
	t.Parallel()
	args := []string{"--help", "--name", "x", "--", "", "a b", "\xff\xfe", "--record=no", "-"}
	want := "[" + strings.Join(args, "][") + "]"
	for _, flags := range [][]string{{}, {"--name", "api", "--agent=claude"}, {"--"}} {
		term := termtest.NewHome(t).Start(wrapped(slices.Concat(flags, []string{"printf", "[%s]"}, args)...)...)
		checkExit(t, term, 0)
		checkSame(t, "the output", term.Passed(), want)
	}
}

func TestUsage(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if help := home.Run(wrapped("--help")...); help.Code != 0 || !strings.Contains(help.Stdout, "aw wrap --agent claude ssh") {
		t.Errorf("--help gave %+v", help)
	}
	for _, args := range [][]string{{}, {"--name"}, {"--name", "x"}, {"--nmae", "x", "true"}} {
		if result := home.Run(wrapped(args...)...); result.Code != 2 || !strings.Contains(result.Stderr, "--help") {
			t.Errorf("%q gave %+v", args, result)
		}
	}
}

func TestBadConfigOnlyWarns(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write(".config/aw/config.toml", "[wrap\n")
	term := home.Start(wrapped("echo", "it ran")...)
	checkExit(t, term, 0)
	term.WaitFor("config.toml")
	term.WaitFor("it ran")
}

func TestEnvironmentAndModesAreTheTerminals(t *testing.T) {
	t.Parallel()
	const look = "stty -g; env | grep -v -e ^AW_ -e ^SHLVL= -e ^_ | sort; ulimit -n; umask"
	const prepare = `stty erase ^H -ixon; ulimit -Sn 500; exec "$@"`
	for _, variable := range []string{"TERM=odd-term", "GOMAXPROCS=7"} {
		home := termtest.NewHome(t)
		home.Env = append(home.Env, variable)
		bare := home.Start("sh", "-c", prepare, "-", "sh", "-c", look)
		term := home.Start(append([]string{"sh", "-c", prepare, "-"}, wrappedShell(look)...)...)
		checkExit(t, bare, 0)
		checkExit(t, term, 0)
		shows(t, term, variable)
		checkSame(t, "what the agent sees", term.Passed(), bare.Output())
	}
}

func TestSignalsReachTheAgent(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrapped(puppet("signals")...)...)
	endAfterTest(t, agentOf(t, term))
	for _, sig := range forwarded {
		if !signal.Ignored(sig) {
			kill(t, term.Cmd.Process.Pid, sig.(syscall.Signal))
			shows(t, term, fmt.Sprintf("[%s]", sig))
		}
	}
}

func TestCtrlCInterruptsACookedAgent(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrapped(puppet("signals")...)...)
	endAfterTest(t, agentOf(t, term))
	term.Type("\x03")
	shows(t, term, "[interrupt]")
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	t.Parallel()
	const agent = `aw wrap sh -c 'for s in HUP INT TSTP TTIN TTOU; do kill -$s $$; done; echo survived'`
	for _, line := range []string{agent, agent + " | cat"} {
		term := termtest.NewHome(t).Start("sh", "-c", `trap '' HUP INT TSTP TTIN TTOU; `+line)
		checkExit(t, term, 0)
		checkSame(t, "the output", term.Passed(), "survived\r\n")
	}
}

// Go replaces an inherited SIG_IGN for the other signals before aw runs. docs/wrapper.md gives this way round it.
func TestOtherSignalsCanBeIgnoredInsideTheWrapper(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell(`trap '' TERM QUIT USR1 PIPE; echo ready $$; exec cat`)...)
	agent := agentOf(t, term)
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGPIPE} {
		kill(t, term.Cmd.Process.Pid, sig)
		kill(t, agent, sig)
	}
	term.Type("alive\r")
	shows(t, term, "alive\r\nalive\r\n")
	term.Type("\x04")
	checkExit(t, term, 0)
}

func TestSizeInCellsAndPixels(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).StartSized(pty.Winsize{Cols: 91, Rows: 23, X: 910, Y: 460}, wrapped(puppet("sizes")...)...)
	shows(t, term, "[91x23 910x460]")
	term.Resize(pty.Winsize{Cols: 91, Rows: 23, X: 1092, Y: 552})
	shows(t, term, "[91x23 1092x552]")
	term.Resize(pty.Winsize{Cols: 40, Rows: 50})
	shows(t, term, "[40x50 0x0]")
}

// A terminal that has re-attached, and lost its variables, asks for them in this way.
func TestSIGWINCHWithNoNewSizeAnnouncesAgain(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell("echo drawn; exec cat")...)
	term.WaitForVar("aw_state", "idle")
	before := len(term.Sets("aw_state"))
	kill(t, term.Cmd.Process.Pid, syscall.SIGWINCH)
	waitForMoreSets(t, term, before)
}

func TestDescriptorsAreHandedOn(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Open(usualSize)
	source, err := os.Open(home.Write("three", "from-three\n"))
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	fromNine, nine, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer fromNine.Close()
	cmd := home.Command("sh", "-c", `exec aw wrap sh "$0" 2>errors`, script("descriptors.sh"))
	cmd.ExtraFiles = []*os.File{source, term.TTY, nil, nil, nil, nil, nine}
	term.Run(cmd)
	_ = nine.Close()
	// The pipe must end when the agent closes it, while aw still runs.
	_ = fromNine.SetReadDeadline(time.Now().Add(termtest.Patience))
	if text, err := io.ReadAll(fromNine); err != nil || string(text) != "to-nine\n" {
		t.Errorf("descriptor 9 gave %q, %v", text, err)
	}
	shows(t, term, "from-three\r\nto-terminal\r\nsame-terminal\r\n")
	checkSame(t, "the file of 2>", home.Read("errors"), "to-stderr\n")
}

func TestAgentGetsNoDescriptorOfAws(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	bare, term := home.Start("ls", "/dev/fd"), home.Start(wrapped("ls", "/dev/fd")...)
	checkExit(t, bare, 0)
	checkExit(t, term, 0)
	checkSame(t, "the list of descriptors", term.Passed(), bare.Output())
}

func TestWithoutATerminalTheCommandRunsDirectly(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if got := home.RunWithInput("a\r\nb", wrappedShell("cat; exit 3")...); got != (termtest.Result{Stdout: "a\r\nb", Code: 3}) {
		t.Errorf("on pipes: %+v", got)
	}
	for line, want := range map[string]string{
		`aw wrap echo piped | tr p P`:            "PiPed\r\n",
		`echo fed | aw wrap cat`:                 "fed\r\n",
		`exec aw wrap sh -c "test $$ = \$$" <&-`: "",
	} {
		term := home.Start("sh", "-c", line)
		checkExit(t, term, 0)
		checkSame(t, line, term.Output(), want)
	}
}

func TestLingeringGrandchildNeitherHoldsAwNorDies(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start("sh", "-c", `aw wrap sh -c 'sleep 600 & echo ready $!'; echo back; read -r _`)
	grandchild := agentOf(t, term)
	defer kill(t, grandchild, syscall.SIGKILL)
	term.WaitFor("back")
	if state := ps(t, "stat", grandchild); state == "" || state[0] == 'Z' {
		t.Error("the grandchild died with the agent, as it would not without aw")
	}
}

func TestFloodingGrandchildDoesNotHoldAw(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell(`trap '' HUP; yes & read -r _; exit 7`)...)
	term.WaitFor("y\r\ny")
	term.Type("\r")
	checkExit(t, term, 7)
}

// endAfterTest is for an agent that catches the hang-up, and so would outlive its terminal.
func endAfterTest(t *testing.T, pid int) {
	t.Cleanup(func() { _ = syscall.Kill(pid, syscall.SIGKILL) })
}
