package shells

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// A shell with tmux's TERM and no $TMUX is as one at the far end of an ssh.
func TestFromBeyondSSHInAHiddenWindowOfTmux(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		long := s.hurry()
		tmux := s.StartTmux(termtest.Need(t, "tmux"), "")
		pane := tmux.NewWindow()
		tmux.Shell(pane, "aw var aw_state waiting")
		tmux.Type(pane, fmt.Sprintf("PATH=%s:$PATH TERM=tmux-256color exec env -u TMUX %s -i", s.Path("bin"), sh.path))
		tmux.WaitForFormat(pane, "#{@aw_state}", "")
		tmux.Type(pane, long+"CODE=2 make")
		tmux.WaitForFormat(pane, "#{@aw_state} #{@aw_name}", "error make")
	})
}

func TestInAHiddenWindowOfTmux(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		long := s.hurry()
		tmux := s.StartTmux(termtest.Need(t, "tmux"), "")
		outer := tmux.Attach("main")
		pane := tmux.NewWindow()
		shows := func(state emit.State, name string) {
			t.Helper()
			termtest.Poll(t, func() error {
				var got emit.Info
				for _, record := range outer.Snapshot().Panes {
					if record.ID == pane {
						got = record.Info
					}
				}
				if got.State != state || (name != "" && got.Name != name) {
					return fmt.Errorf("the pane is %q %q; want %q %q\n%s", got.State, got.Name, state, name, tmux.Do("capture-pane", "-p", "-t", pane))
				}
				return nil
			})
		}
		prints := func(text string, times int) {
			t.Helper()
			termtest.Poll(t, func() error {
				if screen := tmux.Do("capture-pane", "-p", "-t", pane); strings.Count(screen, text) < times {
					return fmt.Errorf("no %q on\n%s", text, screen)
				}
				return nil
			})
		}
		tmux.Type(pane, fmt.Sprintf("PATH=%s:$PATH exec %s -i", s.Path("bin"), sh.path))
		prints("READY0>", 1)

		tmux.Type(pane, long+"HOLD=1 sudo make")
		shows(emit.Running, "make")
		prints("holding", 1)
		tmux.Type(pane, "")
		shows(emit.Done, "")
		prints("READY0>", 2)

		tmux.Type(pane, long+"CODE=2 make")
		shows(emit.Error, "make")
		prints("READY2>", 1)

		// The hooks run aw while the pipeline starts, and its first command must still get the keys.
		s.Write("bin/less", "#!/bin/sh\nexec cat\n")
		tmux.Type(pane, "HOLD=1 CODE=0 make | less")
		prints("holding", 2)
		shows("", "")
		tmux.Type(pane, "")
		prints("READY0>", 3)

		// The aw that the hooks start is neither a job of the shell's nor its last background process.
		last := map[bool]string{true: "$last_pid", false: "$!"}[sh.kind == "fish"]
		tmux.Type(pane, "sleep 100 & echo "+last+" >~/before")
		prints("READY0>", 4)
		tmux.Type(pane, "HOLD=1 make")
		shows(emit.Running, "make")
		tmux.Type(pane, "")
		shows("", "")
		tmux.Type(pane, "echo "+last+" >~/after; jobs >~/jobs; kill "+last+"; echo kill''ed")
		prints("killed", 1)
		if before, jobs := s.Read("before"), s.Read("jobs"); s.Read("after") != before || len(before) < 2 || strings.Contains(jobs, "aw") {
			t.Errorf("the last job was %q and is now %q, and the jobs are %q", before, s.Read("after"), jobs)
		}

		// The shell runs on while tmux is stopped, and what it has announced meanwhile arrives afterwards.
		s.Write("bin/hold-tmux", fmt.Sprintf("#!/bin/sh\n%s\nkill -STOP %d\n", termtest.AfterSendKeys, tmux.PID))
		t.Cleanup(func() { _ = syscall.Kill(tmux.PID, syscall.SIGCONT) })
		tmux.Type(pane, "hold-tmux\r"+strings.Repeat("HOLD= CODE=0 make\r", 20)+long+"HOLD= CODE=2 make; touch ~/reached; false")
		termtest.Poll(t, func() error { _, err := os.Stat(s.Path("reached")); return err })
		_ = syscall.Kill(tmux.PID, syscall.SIGCONT)
		shows(emit.Error, "make")
	})
}
