package wrap_test

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"

	"github.com/creack/pty"
)

// underShell outlives aw and leaves the terminal alone, so the test sees what aw left.
func underShell(argv ...string) []string {
	return append([]string{"sh", "-c", `"$@"; echo "back $?"; exec sleep 600`, "-"}, argv...)
}

func TestCrashRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for victim, name := range []string{"the agent", "the leader", "the wrapper"} {
		t.Run(name+" is killed", func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			term := home.Open(usualSize)
			before := term.Modes()
			term.Run(home.Command(underShell(wrapped(puppet("tui")...)...)...))
			pids := family(t, agentOf(t, term))
			waitForGlyph(t, term)
			kill(t, pids[victim], syscall.SIGKILL)
			waitUntilGone(t, pids...)
			term.WaitFor("back 137")
			term.WaitFor(handBack)
			term.WaitFor("\x1b[?25h")
			term.WaitForVar("aw_state", "")
			if term.Modes() != before {
				t.Error("the terminal is not cooked again")
			}
		})
	}
}

func TestFailingExitRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrapped("sh", "-c", `printf %s "$0"; exit 1`, takeOver)...)
	checkExit(t, term, 1)
	checkSame(t, "the output", term.Passed(), takeOver+handBack+"\x1b[?25h")
}

func TestCleanExitAddsNothing(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Open(usualSize)
	before := term.Modes()
	term.Run(home.Command(underShell(wrapped("printf", "%s", takeOver)...)...))
	term.WaitFor("back 0\r\n")
	checkSame(t, "the output", term.Passed(), takeOver+"back 0\r\n")
	if term.Modes() != before {
		t.Error("the terminal is not cooked again")
	}
}

// stall stops reading a terminal, and returns when it is full.
func stall(t *testing.T, term *termtest.Terminal) {
	t.Helper()
	term.Stall()
	fill(t, openNonBlocking(t, term))
}

func TestStalledTerminalLosesNothing(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell(`stty -echo; echo ready $$; read -r _; printf %0500d 7`)...)
	pids := family(t, agentOf(t, term))
	stall(t, term)
	term.Type("\r")
	waitUntilGone(t, pids[0])
	// What is tested is that aw does not give up, so this wait is longer than any of its time-outs for a terminal.
	for deadline := time.Now().Add(3 * time.Second); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if state := ps(t, "stat", pids[2]); state == "" || state[0] == 'Z' {
			t.Fatal("aw ended before the terminal took the agent's last output")
		}
	}
	term.Unstall()
	checkExit(t, term, 0)
	checkSame(t, "the output", strings.ReplaceAll(term.Passed(), "\x00", ""), fmt.Sprintf("ready %d\r\n%0500d", pids[0], 7))
	checkNoGlyph(t, term)
}

// startStalled returns a terminal that has stopped reading a flood, and the processes behind it. They run under a
// shell, because on macOS a session's leader cannot exit until its terminal has been read.
func startStalled(t *testing.T) (*termtest.Terminal, []int) {
	t.Helper()
	term := termtest.NewHome(t).Start(underShell(wrappedShell(`echo ready $$; read -r _; exec yes`)...)...)
	pids := family(t, agentOf(t, term))
	term.Type("\r")
	term.WaitFor("y\r\ny")
	stall(t, term)
	return term, pids
}

func TestStalledTerminalDoesNotOutlastSIGTERM(t *testing.T) {
	t.Parallel()
	term, pids := startStalled(t)
	kill(t, pids[2], syscall.SIGTERM)
	waitUntilGone(t, pids...)
	term.Unstall()
	term.WaitFor("back 143")
}

func TestStalledTerminalStillPassesKeys(t *testing.T) {
	t.Parallel()
	term, pids := startStalled(t)
	term.Type("\x1c") // Ctrl-\
	waitUntilGone(t, pids[0])
	term.Unstall()
	term.WaitFor("back 131")
}

func TestHangUp(t *testing.T) {
	t.Parallel()
	for name, argv := range map[string][]string{
		"idle":               wrapped(puppet("tui")...),
		"flooding":           wrappedShell(`echo ready $$; read -r _; exec yes`),
		"deaf to the signal": wrappedShell(`trap '' HUP; echo ready $$; exec cat`),
		"under a shell":      underShell(wrapped(puppet("tui")...)...),
		"nested":             wrapped(wrapped(puppet("tui")...)...),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := termtest.NewHome(t).Start(argv...)
			pids := family(t, agentOf(t, term))
			term.Type("\r")
			term.HangUp()
			term.Wait()
			waitUntilGone(t, pids...)
		})
	}
}

func TestHangUpOfAStalledTerminal(t *testing.T) {
	t.Parallel()
	term, pids := startStalled(t)
	term.HangUp()
	waitUntilGone(t, pids...)
}

func TestHangUpLeavesNoWrapperBehindAStubbornAgent(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell(`trap '' HUP; echo ready $$; exec sleep 600`)...)
	pids := family(t, agentOf(t, term))
	defer kill(t, pids[0], syscall.SIGKILL)
	term.HangUp()
	waitUntilGone(t, pids[1:]...)
}

func TestExtremeSizes(t *testing.T) {
	t.Parallel()
	all := []pty.Winsize{{}, {Cols: 1000, Rows: 1000}, {Cols: 1, Rows: 1}, {Cols: 65535, Rows: 65535}}
	for i, first := range all {
		t.Run(fmt.Sprintf("from %dx%d", first.Cols, first.Rows), func(t *testing.T) {
			t.Parallel()
			term := termtest.NewHome(t).StartSized(first, wrapped(puppet("sizes")...)...)
			for step := range all {
				size := all[(i+step)%len(all)]
				term.Resize(size)
				shows(t, term, fmt.Sprintf("[%dx%d 0x0]", size.Cols, size.Rows))
			}
			waitForGlyph(t, term)
			kill(t, term.Cmd.Process.Pid, syscall.SIGTERM)
			checkDeath(t, term, syscall.SIGTERM)
			checkNoGlyph(t, term)
		})
	}
}

func TestStormOfResizesEndsAtTheLastSize(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrapped(puppet("sizes")...)...)
	shows(t, term, "[100x30")
	for cols := range uint16(200) {
		term.Resize(withCols(20 + cols))
		if cols%20 == 19 {
			shows(t, term, fmt.Sprintf("[%dx30", 20+cols))
		}
	}
	kill(t, term.Cmd.Process.Pid, syscall.SIGTERM)
	checkDeath(t, term, syscall.SIGTERM)
	checkNoGlyph(t, term)
}

func TestStormOfResizesDuringAFloodLosesNothing(t *testing.T) {
	t.Parallel()
	const size = 4 << 20
	term := termtest.NewHome(t).Start(wrapped(puppet("flood", strconv.Itoa(size), "1")...)...)
	term.WaitFor("ready")
	termtest.Poll(t, func() error {
		for cols := range uint16(10) {
			term.Resize(withCols(20 + cols))
		}
		if got := len(term.Output()); got < size {
			return fmt.Errorf("only %d bytes have come", got)
		}
		return nil
	})
	term.Type("k")
	checkExit(t, term, 0)
	checkSame(t, "the output", term.Passed(), "ready"+string(noise(1, size)))
}

func TestNestedPassesUnchanged(t *testing.T) {
	t.Parallel()
	const size = 1 << 20
	keys := string(noise(3, 100_000))
	home := termtest.NewHome(t)
	term := home.Start(wrapped(wrapped(puppet("flood", strconv.Itoa(size), strconv.Itoa(len(keys)))...)...)...)
	term.WaitFor("ready")
	term.Type(keys)
	checkExit(t, term, 0)
	checkSame(t, "the output", term.Passed(), "ready"+string(noise(1, size)))
	checkSame(t, "the input", home.Read("input"), keys)
	checkNoGlyph(t, term)
}

func TestFiftyAtOnce(t *testing.T) {
	home := termtest.NewHome(t)
	var terms []*termtest.Terminal
	for range 50 {
		terms = append(terms, home.Start(wrappedShell(`stty -echo; echo ready $PPID; read -r code; exit "$code"`)...))
	}
	var leaders []int
	for _, term := range terms {
		leaders = append(leaders, agentOf(t, term))
		waitForGlyph(t, term)
	}
	for i, term := range terms {
		term.Type(fmt.Sprintf("%d\r", i))
	}
	for i, term := range terms {
		checkExit(t, term, i)
		checkSame(t, "the output", term.Passed(), fmt.Sprintf("ready %d\r\n", leaders[i]))
		checkNoGlyph(t, term)
	}
	waitUntilGone(t, leaders...)
}
