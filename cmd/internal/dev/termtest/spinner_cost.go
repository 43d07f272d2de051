package termtest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const (
	spinnerRounds = 3
	// This is a whole number of frames, in a window with the focus and in one without.
	spinnerSeconds = 6
)

// SpinnerCost measures a terminal's CPU time with a working agent, as a multiple of that with a title that changes once a second.
// The two take turns, in the pane whose terminal is tty. It returns the median ratio of an agent whose own title stands still,
// or that of one whose title changes too, whichever is higher.
func SpinnerCost(t testing.TB, pid int, tty io.Writer) float64 {
	t.Helper()
	const working, cleared = "d29ya2luZw==", ""
	titles := 0
	measure := func(state string, titleChanges bool) float64 {
		fmt.Fprintf(tty, "\x1b]1337;SetUserVar=aw_state=%s\a", state)
		time.Sleep(time.Second)
		before, ticker := cpuTime(t, pid), time.NewTicker(time.Second)
		defer ticker.Stop()
		for range spinnerSeconds {
			if titles++; titleChanges {
				fmt.Fprintf(tty, "\x1b]2;turn %d\a", titles%10)
			}
			<-ticker.C
		}
		return float64(cpuTime(t, pid) - before)
	}
	measure(working, true) // The terminal has to render each glyph once.
	var alone, both []float64
	for range spinnerRounds {
		title := measure(cleared, true)
		alone, both = append(alone, measure(working, false)/title), append(both, measure(working, true)/title)
	}
	t.Logf("the spinner alone: %.2f; with a changing title: %.2f", alone, both)
	slices.Sort(alone)
	slices.Sort(both)
	return max(alone[spinnerRounds/2], both[spinnerRounds/2])
}

// cpuTime is the time that a process's threads have run.
func cpuTime(t testing.TB, pid int) (total time.Duration) {
	t.Helper()
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(thread)
		_, _ = fmt.Sscan(string(text), &ran)
		total += ran
	}
	if total == 0 {
		t.Fatalf("process %d has no CPU time in /proc", pid)
	}
	return total
}
