package tmux_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// inTab attaches from a shell that outlives the client, as a user's does.
func (s scene) inTab() scene {
	s.Do("detach-client", "-s", "main")
	s.client.Wait()
	s.client = s.home.Start(append([]string{"sh", "-c", `"$@"; read wait`, "sh"}, s.Argv("attach")...)...)
	s.WaitForFormat(first, "#{session_attached}", "1")
	return s
}

func TestTheTabIsClearedWhenTmuxEnds(t *testing.T) {
	for name, end := range map[string]func(scene){
		"last pane":   func(s scene) { s.Type(first, "exit") },
		"kill-server": func(s scene) { s.Do("kill-server") },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, "", func(s scene) {
				s = s.inTab()
				s.Shell(first, "aw var aw_state waiting")
				s.want(s.client, "waiting: %0 waiting visible")
				end(s)
				s.want(s.client, "cleared")
			})
		})
	}
}

func TestAHungTmuxDoesNotHangAProducer(t *testing.T) {
	termtest.Need(t, "pgrep")
	run(t, "", func(s scene) {
		pid := strconv.Itoa(s.PID)
		s.Shell(first, afterSendKeys+"kill -STOP "+pid+"; aw var aw_state done 2>err; echo $? >>err; kill -CONT "+pid)
		if got := s.home.Read("err"); !strings.HasSuffix(got, "tmux does not answer\n0\n") {
			s.t.Fatalf("stderr and exit code: %q", got)
		}
		s.Shell(first, "aw var aw_state waiting")
		s.want(s.client, "waiting: %0 waiting visible")
	})
}

func TestACommandThatTmuxRefusesIsReported(t *testing.T) {
	run(t, "set -s command-alias[99] source-file='source-file /nowhere'", func(s scene) {
		s.Shell(first, "aw var aw_state done 2>err")
		if got := s.home.Read("err"); !strings.Contains(got, "/nowhere") {
			s.t.Fatalf("stderr is %q", got)
		}
	})
}

func TestAClientThatHadStoppedReadingCatchesUp(t *testing.T) {
	run(t, "", func(s scene) {
		s.Attach("main") // With two clients, each one's tty is written to.
		s.Shell(first, "stty ixon <"+strings.Fields(s.Do("list-clients", "-F", "#{client_tty}"))[0])
		s.client.Type("\x13")
		s.Shell(first, "aw var aw_state working; aw var aw_state waiting")
		if got := describe(s.client); got != "nothing" {
			s.t.Fatalf("a stopped terminal got %q", got)
		}
		s.client.Type("\x11")
		s.want(s.client, "waiting: %0 waiting visible")
	})
}

func TestATerminalThatOnlyInheritedTMUXIsWrittenToDirectly(t *testing.T) {
	run(t, "", func(s scene) {
		variable := "TMUX=" + s.Socket + "," + strconv.Itoa(s.PID) + ",0"
		tab := s.home.Start("env", variable, "TMUX_PANE="+first, "aw", "var", "aw_state", "done")
		tab.WaitForVar("aw_state", "done")
		if got := s.Format(first, "#{@aw_state}"); got != "" || strings.Contains(tab.Output(), "tmux;") {
			s.t.Fatalf("the pane's state is %q, and the terminal got %q", got, tab.Output())
		}
	})
}

func TestTmuxNeedNotBeOnThePath(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(s.NewWindow(), `aw=$(command -v aw); PATH=/nowhere "$aw" var aw_state done`)
		s.want(s.client, "done: %1 done")
	})
}

func TestHooksFindAnAwWithAnAwkwardPath(t *testing.T) {
	run(t, "", func(s scene) {
		hidden, dir := s.NewWindow(), quote(`it's $(a) #(b) #{c} "d";`)
		s.Shell(hidden, "mkdir "+dir+`; cp "$(command -v aw)" `+dir+"; "+dir+"/aw var aw_state done")
		s.Do("select-window", "-t", hidden)
		s.want(s.client, "done: %1 done visible")
	})
}

// tmux drops all output, passthrough too, for a client that cannot keep up.
func TestAStateReachesAClientThatLagsBehindAFlood(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.Type(first, `yes "$(printf '\033[31mx\033[32my%.0s' $(seq 40))" | cat -n`)
		termtest.Poll(s.t, func() error {
			s.client.Stall()
			if s.Do("list-clients", "-F", "#{client_discarded}") == "0" {
				s.client.Unstall()
				return errors.New("tmux has dropped nothing")
			}
			return nil
		})
		s.Shell(hidden, "aw var aw_state waiting")
		s.Do("send-keys", "-t", first, "C-c")
		s.client.Unstall()
		s.want(s.client, "waiting: %1 waiting")
	})
}
