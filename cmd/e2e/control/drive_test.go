package control

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestPromptWaitAndRead(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "helper")
	for _, text := range []string{`say "$(hi)" 日本`, "again"} {
		expect(t, home.Run("aw", "prompt", "helper", text, "--wait"), 0, "done")
		expect(t, home.Run("aw", "read", "helper"), 0, "reply to "+text)
	}
	if got := decode[listed](t, home.Run("aw", "get", "helper", "--json")); got.State != "done" || got.Seen || got.Cwd != home.Dir ||
		got.PID == 0 || got.Episode != term.Info().Episode {
		t.Errorf("after reading: %+v", got)
	}
	expect(t, home.Run("aw", "prompt", "helper", "run seq 1000 1100", "--wait"), 0)
	if screen := home.Run("aw", "read", "helper").Stdout; strings.Contains(screen, "1001") {
		t.Errorf("the screen has a line that has scrolled off:\n%s", screen)
	}
	expect(t, home.Run("aw", "read", "helper", "--above", "200"), 0, "reply to again", "1001\n1002")
}

func TestPromptRefuses(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	term.Type("my dra")
	term.WaitFor("my dra")
	expect(t, home.Run("aw", "prompt", "a", "hello"), 5, "draft")
	term.Type("\x15ask\r")
	term.WaitForVar("aw_state", "waiting")
	expect(t, home.Run("aw", "prompt", "a", "y"), 5, "approve")
	expect(t, home.Run("aw", "prompt", "a", "x\x1b[201~\ry"), 1, "control character")
	term.Type("n\r")
	term.WaitForVar("aw_state", "idle")
	expect(t, home.Run("aw", "prompt", "a", "two\nlines"), 5, "one line")
	if answers := home.Read("answers"); answers != "n\n" || strings.Contains(term.Output(), "hello") {
		t.Errorf("the agent was answered %q, and shows %q", answers, term.Output())
	}
}

func TestPromptPastesLinesAsOne(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start("aw", "wrap", "sh", "-c", `stty raw -echo; printf '\033[?2004hready'; cat >got`)
	term.WaitForVar("aw_state", "idle")
	expect(t, home.RunWithInput("one\r\n\ttwo\n", "aw", "prompt", "sh", "-"), 0)
	waitForFile(t, home, "got", "\x1b[200~one\r\ttwo\x1b[201~\r")
}

func TestAPromptThatTimesOutIsNeverSubmitted(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Start("aw", "wrap", "sh", "-c", `printf '> '; cat >got`).WaitForVar("aw_state", "idle")
	expect(t, home.Run("aw", "prompt", "sh", "hasty", "--timeout", "150ms"), 3, "not submitted")
	expect(t, home.Run("aw", "prompt", "sh", "patient"), 0)
	waitForFile(t, home, "got", "patient\n")
}

func TestAPromptThatIsNotReadIsTakenBack(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Start("aw", "wrap", "sh", "-c", `printf '> '; until [ -e go ]; do sleep 0.05; done; cat >got`).WaitForVar("aw_state", "idle")
	expect(t, home.Run("aw", "prompt", "sh", "unread", "--timeout", "3s"), 3, "not submitted")
	expect(t, home.Run("aw", "wait", "sh", "--timeout", "40s"), 0, "idle")
	home.Write("go", "")
	expect(t, home.Run("aw", "prompt", "sh", "read"), 0)
	waitForFile(t, home, "got", "read\n")
}

func TestAnAgentThatExitsHasTakenOnlyWhatItRead(t *testing.T) {
	t.Parallel()
	for script, code := range map[string]int{"read -r _": 0, "until [ -e go ]; do sleep 0.05; done": 4} {
		home := termtest.NewHome(t)
		term := home.Start("aw", "wrap", "sh", "-c", "printf '> '; "+script)
		term.WaitForVar("aw_state", "idle")
		result := make(chan termtest.Result)
		go func() { result <- home.Run("aw", "prompt", "sh", "hello") }()
		term.WaitFor("hello\r\n")
		home.Write("go", "")
		expect(t, <-result, code)
	}
}

func TestAPromptIsNotLostInAPasteThatNeverEnded(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	term.Type("\x1b[200~abc")
	term.WaitFor("abc")
	termtest.Poll(t, func() error {
		time.Sleep(2 * time.Second) // Only silence ends such a paste. Until then, an Enter is a part of it.
		term.Type("\r")
		if got := home.Run("aw", "prompt", "a", "hello"); got.Code != 0 {
			return fmt.Errorf("got %+v", got)
		}
		return nil
	})
	term.WaitFor("reply to hello")
}

// This agent reports only its finishes, so the last one is still its state while it works on the next prompt.
func TestWaitingNeverReturnsAnEarlierFinish(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start("aw", "wrap", "sh", "-c",
		`while printf '> ' && read -r file; do until [ -e "$file" ]; do sleep 0.05; done; aw state done --msg "$file"; done`)
	term.WaitForVar("aw_state", "idle")
	home.Write("one", "")
	expect(t, home.Run("aw", "prompt", "sh", "one", "--wait"), 0)
	waitForInfo(t, term, func(i emit.Info) bool { return i.Message == "one" })
	expect(t, home.Run("aw", "prompt", "sh", "two", "--wait", "--timeout", "13s"), 3, "after the prompt was taken")
	expect(t, home.Run("aw", "wait", "sh", "--until", "done", "--timeout", "200ms"), 3)
	home.Write("two", "")
	expect(t, home.Run("aw", "wait", "sh", "--timeout", "40s"), 0, "done")
	expect(t, home.Run("aw", "get", "sh"), 0, "two")
}

func TestWait(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	startAgent(home, "--name", "a")
	expect(t, home.Run("aw", "wait", "a"), 0, "idle")
	expect(t, home.Run("aw", "prompt", "a", "slow"), 0)
	expect(t, home.Run("aw", "wait", "a", "--timeout", "200ms"), 3, "timed out")
	expect(t, home.Run("aw", "wait", "a", "--until", "working", "--until", "blocked"), 0, "working")
	home.Write("go", "")
	expect(t, home.Run("aw", "wait", "a"), 0, "done")
	expect(t, home.Run("aw", "wait", "a", "--until", "finished"), 2, "not a state")
	expect(t, home.Run("aw", "prompt", "a", "crash", "--wait"), 4, "exited")
}
