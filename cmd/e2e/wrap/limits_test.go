package wrap_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const unwatched = "running the command unwatched"

func TestAgentRunsWhenAwIsShortOfDescriptors(t *testing.T) {
	t.Parallel()
	warnings := 0
	for limit := 12; limit < 30; limit++ {
		home := termtest.NewHome(t)
		term := home.Open(usualSize)
		before := term.Modes()
		term.Run(home.Command("sh", "-c", `exec 3>three; ulimit -n "$0"; exec aw wrap sh -c 'echo ran >&3'`, strconv.Itoa(limit)))
		checkExit(t, term, 0)
		if home.Read("three") != "ran\n" || term.Modes() != before {
			t.Errorf("with %d descriptors, the agent did not run or the terminal is left raw: %q", limit, term.Output())
		}
		warnings += strings.Count(term.Output(), unwatched)
	}
	if warnings == 0 {
		t.Error("no limit was low enough to trouble aw")
	}
}

// copyIntoHome returns the path of a copy that a test may replace, and that another user can run.
func copyIntoHome(t *testing.T, home *termtest.Home, path, name string) string {
	t.Helper()
	if result := home.Run("cp", path, name); result.Code != 0 {
		t.Fatal(result.Stderr)
	}
	return home.Path(name)
}

var usersMade atomic.Int32

// asOrdinaryUser returns the words to put before a command, since no limit on processes binds root.
// For root, the user is one who runs nothing else.
func asOrdinaryUser(t *testing.T, home *termtest.Home) []string {
	t.Helper()
	termtest.NeedLinux(t, "way of counting threads as processes")
	termtest.Need(t, "prlimit")
	if os.Getuid() != 0 {
		return nil
	}
	id := 20000 + os.Getpid()%4000*10 + int(usersMade.Add(1))%10
	if err := os.Chown(home.Dir, id, id); err != nil {
		t.Fatal(err)
	}
	return []string{termtest.Need(t, "setpriv"), fmt.Sprint("--reuid=", id), fmt.Sprint("--regid=", id), "--clear-groups"}
}

func TestWrapperSurvivesAFullLimitOnProcesses(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	user, aw := asOrdinaryUser(t, home), copyIntoHome(t, home, termtest.AW(), "program")
	agent := copyIntoHome(t, home, script("no-more-threads.sh"), "agent.sh")
	term := home.Start(append(user, aw, "wrap", "--name", "busy", "--record", "run.cast", "sh", agent)...)
	agentOf(t, term)
	for round := range 5 {
		term.Type(fmt.Sprintf("%d\r", round))
		term.Resize(withCols(uint16(80 + round)))
		var clients sync.WaitGroup
		for range 8 {
			clients.Go(func() { home.Run(append(user[:len(user):len(user)], aw, "read", "busy")...) })
		}
		clients.Wait()
		shows(t, term, fmt.Sprintf("got %d.", round))
		term.WaitForVar("aw_state", "waiting")
	}
	term.Type("\x04")
	checkExit(t, term, 0)
	checkNoGlyph(t, term)
}

func TestAgentRunsWhenAwIsShortOfProcesses(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	user, aw := asOrdinaryUser(t, home), copyIntoHome(t, home, termtest.AW(), "program")
	if user == nil {
		termtest.Missing(t, "root, to be a user who runs nothing else")
	}
	// Below this the Go runtime itself may fail to start, before any of aw's code runs.
	const least, ample = 7, 40
	for limit := 1; limit <= ample; limit++ {
		term := home.Open(usualSize)
		before := term.Modes()
		term.Run(home.Command(append(user, "prlimit", fmt.Sprint("--nproc=", limit), aw, "wrap", "echo", "it ran")...))
		ran := term.Wait().Success() && strings.Contains(term.Passed(), "it ran")
		watched := !strings.Contains(term.Output(), unwatched)
		if term.Modes() != before || limit >= least && !ran || limit == least && watched || limit == ample && !watched {
			t.Errorf("with a limit of %d, the terminal is left raw or the wrong thing ran: %q", limit, term.Output())
		}
	}
}

// The program's file can change between the starts of aw's two processes, as it does in an upgrade.
func TestAgentRunsWhenTheSecondProcessFails(t *testing.T) {
	t.Parallel()
	for name, replacement := range map[string]string{
		"is missing": "", "exits": "#!/bin/sh\necho crashed; exit 2\n", "fills the PTY": "#!/bin/sh\nexec yes\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := startShell(t, "bash", "--norc", "-i")
			aw := copyIntoHome(t, sh.home, termtest.AW(), "program")
			sh.startInBackground(aw, "wrap", "sh", "-c", `read -r line; echo "read $line."`)
			if err := os.Remove(aw); err != nil {
				t.Fatal(err)
			}
			if replacement != "" {
				sh.home.Write("program", replacement)
			}
			sh.Type("fg\r")
			sh.WaitFor(unwatched)
			sh.Type("hello\r")
			sh.WaitFor("read hello.")
		})
	}
}
