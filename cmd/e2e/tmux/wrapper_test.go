package tmux_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// startAgent returns the process ids of both of the wrapper's processes.
func (s scene) startAgent(pane string) (front, leader int) {
	agent := filepath.Join(termtest.Root(), "cmd/e2e/tmux/testdata/agent.sh")
	s.Type(pane, `sh -c 'echo $$ >front; exec aw wrap "$0"' `+quote(agent))
	s.WaitForFormat(pane, "#{@aw_state}", "waiting")
	front, _ = strconv.Atoi(strings.TrimSpace(s.home.Read("front")))
	leader, _ = strconv.Atoi(strings.TrimSpace(s.home.Read("leader")))
	return front, leader
}

func (s scene) signal(signal syscall.Signal, pids ...int) {
	s.t.Helper()
	for _, pid := range pids {
		if pid <= 0 {
			s.t.Fatalf("no process to send %v", signal)
		}
		_ = syscall.Kill(pid, signal) // The end of one may already have ended the next.
	}
}

func TestAKilledWrapperDropsOut(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		front, _ := s.startAgent(hidden)
		s.want(s.client, "waiting: %1 waiting")
		s.signal(syscall.SIGKILL, front)
		s.want(s.client, "cleared")

		front, leader := s.startAgent(s.NewWindow())
		s.want(s.client, "waiting: %2 waiting")
		// With neither process left to speak, it is the window's change of name that runs a hook.
		s.WaitForFormat("%2", "#{m:agent*,#{window_name}}", "1")
		s.signal(syscall.SIGSTOP, leader)
		s.signal(syscall.SIGKILL, front, leader)
		s.want(s.client, "cleared")
	})
}

func TestAWrappedAgentsOwnSetsJoinItsPane(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.startAgent(hidden)
		s.Type(hidden, "aw var attention 1 project inside")
		s.want(s.client, "working: %1 working, %1 done")
		s.client.WaitForVar("project", "inside")
	})
}

func TestTheWrapperClearsTheTabWhenTmuxCrashes(t *testing.T) {
	run(t, "", func(s scene) {
		s = s.inTab()
		s.startAgent(first)
		s.want(s.client, "waiting: %0 waiting visible")
		s.signal(syscall.SIGKILL, s.PID)
		s.want(s.client, "cleared")
	})
}

func TestTheWrapperCatchesUpAfterTmuxHung(t *testing.T) {
	termtest.Need(t, "pgrep")
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.startAgent(hidden)
		// Each aw var waits for tmux in vain, which gives the wrapper time to find it hung too.
		s.Type(hidden, termtest.AfterSendKeys+"kill -STOP "+strconv.Itoa(s.PID)+`; printf '\033]7501;state=working\007'; aw var a 1; aw var a 2`)
		termtest.Poll(s.t, func() error { _, err := os.Stat(s.home.Path("answered")); return err })
		s.signal(syscall.SIGCONT, s.PID)
		s.want(s.client, "working: %1 working")
	})
}

func TestAnOuterWrapperLeavesThePaneToAnInnerOne(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.Type(hidden, `aw wrap --name outer aw wrap --name inner sh -c 'aw state waiting; echo drawn; read -r _'`)
		termtest.Poll(s.t, func() error {
			if got := s.home.Run("aw", "get", "outer"); !strings.Contains(got.Stdout, "waiting") {
				return fmt.Errorf("the outer one has not heard the inner one: %+v", got)
			}
			return nil
		})
		s.want(s.client, "waiting: %1 waiting")
	})
}
