package kitty

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"

	"golang.org/x/term"
)

// playFirstTurn makes the test binary an agent that draws a recording, and waits for Enter where the real one did.
func playFirstTurn(path string) {
	file, err := os.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	text, err := gzip.NewReader(file)
	if err != nil {
		log.Fatal(err)
	}
	_, _ = term.MakeRaw(0)
	events, keys := json.NewDecoder(text), bufio.NewReader(os.Stdin)
	_ = events.Decode(new(any))
	var at, before float64
	var kind, data string
	for done := false; events.Decode(&[]any{&at, &kind, &data}) == nil && (!done || kind != "i"); before = at {
		time.Sleep(time.Duration(min(at-before, 0.3) * float64(time.Second)))
		done = done || kind == "m" && data == "state=done"
		if kind == "o" {
			fmt.Print(data)
		} else if kind == "i" && data == "\r" {
			_ = os.WriteFile("wants-enter", fmt.Append(nil, at), 0o600)
			_, _ = keys.ReadString('\r')
		}
	}
	_, _ = io.Copy(io.Discard, keys)
	os.Exit(0)
}

func TestABackgroundTabFollowsAWrappedAgent(t *testing.T) {
	home, kitty := start(t, "", "font_size 8\ninitial_window_width 120c\ninitial_window_height 38c")
	self, _ := os.Executable()
	recording := filepath.Join(termtest.Root(), "testdata/recordings/claude/edit.cast.gz")
	pane := kitty.Launch("--type=tab", "--env=AW_TEST_RECORDING="+recording, termtest.AW(), "wrap", "--agent", "claude", self)
	waitForFile(t, home, "wants-enter", ".")
	kitty.Type(pane, "edit\r")
	kitty.WaitForBar("◆ ")
	kitty.Type(pane, "\r")
	kitty.WaitForBar("● ")
	history := strings.Join(kitty.Bar(1).History, "\n")
	if !regexp.MustCompile(`^[^◆●]*\| [⠀-⣿] [^◆●]*\| ◆ [^●]*\| ● `).MatchString(history) {
		t.Errorf("the tab bar went\n%s", history)
	}

	kitty.Press("ctrl+alt+y")
	kitty.WaitForFocus(pane)
	kitty.WaitForBar("○ ")
}

func TestAWrappedPaneHasItsAgentsName(t *testing.T) {
	_, kitty := start(t, "", "")
	pane := kitty.Launch("--type=tab", termtest.AW(), "wrap", "--name", "api", "sh")
	kitty.WaitForBar(" api")
	if title := kitty.Pane(pane).Title; title != "api" {
		t.Errorf("kitty calls the pane %q", title)
	}
}

func TestTheCommandsAndTheTabBarAgreeOnSeen(t *testing.T) {
	home, kitty := start(t, "", "")
	pane := kitty.NewTab("tab", termtest.AW(), "wrap", "--name", "api", "sh")
	kitty.Type(pane, "aw state working; aw state error\n")
	kitty.WaitForBar("✗ tab")
	waitForSeen := func(want bool) {
		t.Helper()
		termtest.Poll(t, func() error {
			var agent struct{ Seen bool }
			got := home.Run("aw", "get", "api", "--json")
			if err := json.Unmarshal([]byte(got.Stdout), &agent); err != nil || agent.Seen != want {
				return fmt.Errorf("aw get gave %+v; want seen %v", got, want)
			}
			return nil
		})
	}
	waitForSeen(false)
	if result := home.Run("aw", "focus", "api"); result.Code != 0 {
		t.Fatalf("aw focus: %+v", result)
	}
	kitty.WaitForFocus(pane)
	kitty.WaitForBar("○ tab")
	waitForSeen(true)
	kitty.Press("ctrl+alt+u")
	kitty.WaitForBar("✗ tab")
	waitForSeen(false)
}

func TestAFailedLongCommandOfARealShell(t *testing.T) {
	home, kitty := start(t, "shell.long_command_s = 1", "")
	home.Write(".bashrc", `eval "$(aw gen bash)"`)
	pane := kitty.NewTab("bash", termtest.Need(t, "bash"))
	kitty.Type(pane, `sh -c 'sleep 2; read -r _; exit 1'`+"\n")
	kitty.WaitForBar("| ▶ ")
	kitty.Type(pane, "\n")
	keeps(t, kitty, "| ✗ bash")
	kitty.Look(pane)
	kitty.WaitForBar("| bash")
}

func TestTmuxInsideKitty(t *testing.T) {
	home := newHome(t, "deck.picker = true", "")
	tmux := home.StartTmux(termtest.Need(t, "tmux"), "")
	kitty := home.StartKitty()
	outer := kitty.NewTab("tmux", tmux.Argv("attach")...)
	tmux.WaitForFormat("main", "#{session_attached}", "1")
	waiting, failed := tmux.NewWindow(), tmux.NewWindow()
	tmux.Shell(waiting, "aw var aw_state waiting")
	tmux.Shell(failed, "aw var aw_state error")
	kitty.WaitForBar("◆ [◆ ✗] tmux")

	kitty.Press("ctrl+alt+y")
	kitty.WaitForFocus(outer)
	tmux.WaitForFormat("main", "#{pane_id}", waiting)
	keeps(t, kitty, "◆ [◆ ✗] tmux")
	kitty.Press("ctrl+alt+y")
	tmux.WaitForFormat("main", "#{pane_id}", failed)
	kitty.WaitForBar("◆ [◆ ○] tmux")

	kitty.Press("ctrl+alt+a")
	kitty.WaitForText(0, "idle")
	kitty.Press("1")
	tmux.WaitForFormat("main", "#{pane_id}", waiting)
	tmux.Do("kill-pane", "-t", waiting)
	kitty.WaitForBar("| ○ tmux")
}
