package tmux_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// inTab attaches from a shell that outlives the client, as a user's does.
func (s scene) inTab() scene {
	s.detach()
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

func TestWhatIsSetWhileTmuxHangsArrivesLater(t *testing.T) {
	termtest.Need(t, "pgrep")
	run(t, "", func(s scene) {
		pid, other := strconv.Itoa(s.PID), s.NewWindow()
		s.Shell(other, "aw var aw_state working")
		s.Shell(first, termtest.AfterSendKeys+"kill -STOP "+pid+"; aw var aw_state done 2>err; echo $? >>err; kill -CONT "+pid)
		if got := s.home.Read("err"); !strings.HasSuffix(got, "tmux does not answer; it will get the update when it does\n0\n") {
			s.t.Fatalf("stderr and exit code: %q", got)
		}
		s.want(s.client, "working: %0 done visible, %1 working")
		if got := s.client.Sets("aw_state"); slices.Contains(got, "done") {
			s.t.Fatalf("the pane's own state reached the tab: %q", got)
		}
	})
}

func TestAnUpdateThatTmuxRefusesIsTriedAgain(t *testing.T) {
	run(t, "set -s command-alias[99] source-file='source-file /nowhere'", func(s scene) {
		s.Shell(first, "aw var aw_state waiting 2>err")
		if got := s.home.Read("err"); !strings.Contains(got, "has not arrived") {
			s.t.Fatalf("stderr is %q", got)
		}
		s.Do("set", "-su", "command-alias[99]")
		s.WaitForFormat(first, "#{@aw_state}", "waiting")
		s.want(s.client, "waiting: %0 waiting visible")
	})
}

func TestWhatIsSetWhileTheSocketIsMissingArrivesLaterAndNoTabIsCleared(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		s.want(s.client, "waiting: %1 waiting")
		s.Type(first, termtest.AfterSendKeys+"rm "+quote(s.Socket)+"; aw var aw_state done; kill -USR1 "+strconv.Itoa(s.PID))
		s.want(s.client, "waiting: %0 done visible, %1 waiting")
		if got := s.client.Sets("aw_state"); slices.Contains(got, "") {
			s.t.Fatalf("the tab was cleared: %q", got)
		}
	})
}

// A process that is stopped in any of its roles must hold up nobody, and one that is killed must lose nothing.
func TestUpdatesGetPastAStoppedOrKilledPublisher(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"stopped": syscall.SIGSTOP, "killed": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			// The alias keeps the first publisher in its update until the test lets it go.
			run(t, `set -s command-alias[99] 'list-clients=run "test -e ~/free || { touch ~/held; until test -e ~/free; do sleep 0.05; done; }"; lsc'`+"\n"+
				"run 'touch ~/free'", func(s scene) {
				if err := os.Remove(s.home.Path("free")); err != nil {
					s.t.Fatal(err)
				}
				s.Type(s.NewWindow(), "aw var aw_state waiting")
				termtest.Poll(s.t, func() error { _, err := os.Stat(s.home.Path("held")); return err })
				holder := s.holderOf("publisher")
				s.signal(signal, holder)
				s.t.Cleanup(func() { _ = syscall.Kill(holder, syscall.SIGCONT) })
				s.home.Write("free", "")
				s.want(s.client, "waiting: %1 waiting")
			})
		})
	}
}

// holderOf returns the process that has locked a file in the server's inbox.
func (s scene) holderOf(name string) int {
	file, err := os.Open(fmt.Sprintf("%s.aw-%d-%d/%s", s.Socket, os.Geteuid(), s.PID, name))
	if err != nil {
		s.t.Fatal(err)
	}
	defer file.Close()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock); err != nil {
		s.t.Fatal(err)
	}
	return int(lock.Pid)
}

func TestNoTextStaysInTheInbox(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(first, `for i in 1 2 3 4; do aw var aw_info "{\"state\":\"waiting\",\"x\":\"$(seq -s x 2000)\"}" aw_state waiting; done`)
		files, _ := filepath.Glob(s.Socket + ".aw-*/inbox*")
		for _, file := range files {
			if text, err := os.ReadFile(file); err != nil || len(text) > 48<<10 || strings.Trim(string(text), "\n") != "" {
				s.t.Errorf("%s has %d bytes: %.40q, %v", file, len(text), strings.Trim(string(text), "\n"), err)
			}
		}
		if len(files) != 2 {
			s.t.Fatalf("the inbox has the files %q", files)
		}
	})
}

func TestHooksOutliveTheFolderThatAwCameFrom(t *testing.T) {
	run(t, "", func(s scene) {
		hidden := s.NewWindow()
		s.Shell(hidden, `mkdir v1; cp "$(command -v aw)" v1; v1/aw var aw_state done`)
		s.WaitForFormat(first, "#{@aw_program}", s.home.Path("v1/aw"))
		s.Shell(hidden, "rm -r v1")
		s.Do("select-window", "-t", hidden)
		s.want(s.client, "done: %1 done visible")
	})
}

func TestChangesThatRunNoHookAreNoticed(t *testing.T) {
	run(t, "", func(s scene) {
		pane, spare := s.NewWindow(), s.newSession("two")
		two := s.Attach("two")
		s.Shell(pane, "aw var aw_state waiting")
		for range 2 {
			s.want(s.client, "waiting: %1 waiting")
			s.Do("swap-window", "-s", pane, "-t", spare)
			s.want(two, "waiting: %1 waiting visible")
			s.want(s.client, "cleared")
			s.Do("swap-window", "-s", pane, "-t", spare)
			s.want(two, "cleared")
		}
		s.Do("respawn-pane", "-k", "-t", pane)
		s.want(s.client, "cleared")
	})
}

func TestAClientThatHadStoppedReadingCatchesUp(t *testing.T) {
	run(t, "", func(s scene) {
		s.Shell(first, "stty ixon <"+s.Do("list-clients", "-F", "#{client_tty}"))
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
