package setup_test

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

func installArgs() []string {
	return append([]string{"aw", "install", "--yes", "--wrap-agents", "--mute-agents"}, allTargets...)
}

func TestAKilledInstallLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	const lastWritten = ".pi/agent/extensions/aw.js"
	finished := homeWithDotfiles(t, asIs)
	writes := strings.Count(installAll(t, finished), "Wrote")
	if finished.Read(lastWritten) == "" {
		t.Fatalf("a whole install does not write %s", lastWritten)
	}
	for round := range writes - 2 {
		var home *termtest.Home
		var before map[string]string
		// A kill that comes after the last write tests nothing, so the round is played again.
		termtest.Poll(t, func() error {
			home = homeWithDotfiles(t, asIs)
			before = snapshot(t, home)
			killAfter(t, home.Command(installArgs()...), round, time.Duration(round%4)*200*time.Microsecond)
			if home.Read(lastWritten) != "" {
				return fmt.Errorf("the kill after %d writes always came too late", round)
			}
			return nil
		})
		for file, text := range dotfiles {
			if got := home.Read(file); got != text && got != finished.Read(file) {
				t.Fatalf("killed after %d writes, %s is %q", round, file, got)
			}
		}
		if round%2 == 0 {
			installAll(t, home)
		}
		aw(t, home, 0, "uninstall --yes")
		wantSame(t, snapshot(t, home), before)
	}
}

// killAfter kills an install a moment after it has reported a number of writes.
func killAfter(t *testing.T, cmd *exec.Cmd, writes int, moment time.Duration) {
	t.Helper()
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	// An empty line parts the preview from the writes.
	for lines := bufio.NewScanner(out); writes >= 0 && lines.Scan(); {
		if lines.Text() == "" || strings.HasPrefix(lines.Text(), "Wrote") {
			writes--
		}
	}
	time.Sleep(moment)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if writes >= 0 {
		t.Fatalf("the install ended by itself, %d writes early", writes+1)
	}
}

func TestInstallsAtOnceActLikeOne(t *testing.T) {
	t.Parallel()
	alone, home := homeWithDotfiles(t, asIs), homeWithDotfiles(t, asIs)
	installAll(t, alone)
	before := snapshot(t, home)
	var runs []*exec.Cmd
	for range 6 {
		run := home.Command(installArgs()...)
		check(t, run.Start())
		runs = append(runs, run)
	}
	for _, run := range runs {
		check(t, run.Wait())
	}
	for file := range dotfiles {
		if home.Read(file) != alone.Read(file) {
			t.Errorf("%s is %q", file, home.Read(file))
		}
	}
	aw(t, home, 0, "uninstall --yes")
	wantSame(t, snapshot(t, home), before)
}

func TestAnEditWhileTheQuestionWaitsIsKept(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	install := home.Start("aw", "install", "tmux")
	install.WaitFor("[y/N]")
	home.Write(".tmux.conf", "set -g mouse off\n")
	install.Type("y\n")
	install.Wait()
	wantAll(t, home.Read(".tmux.conf"), "mouse off", "aw gen tmux")
}
