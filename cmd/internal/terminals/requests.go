package terminals

import (
	"crypto/rand"
	"slices"
	"syscall"
	"time"
)

const (
	// askVariable makes the glue write its report anew, with the variable's value in it.
	askVariable = "aw_report"

	askLimit    = 2 * time.Second
	reloadLimit = 5 * time.Second
	checkEvery  = 50 * time.Millisecond
)

// Ask returns a fresh report from the terminal that set reaches. set must set a user variable in the caller's pane.
// There is no answer from a terminal that has no glue, has glue that is too old to report, or is on another machine.
func Ask(home string, set func(name, value string) error) (report Report, answered bool) {
	question := rand.Text()
	if set(askVariable, question) != nil {
		return Report{}, false
	}
	answered = waitFor(askLimit, func() bool {
		reports := Running(home)
		i := slices.IndexFunc(reports, func(r Report) bool { return r.Question == question })
		if i >= 0 {
			report = reports[i]
		}
		return i >= 0
	})
	return report, answered
}

// Reload has each running "kitty" or "wezterm" load the glue that has just been installed, and returns which have done so.
// WezTerm watches the file by itself. kitty is sent the signal on which it reloads its config.
func Reload(home, terminal, glue string) (updated, stale []Report) {
	digest := Digest(glue)
	ofTerminal := func() []Report {
		return slices.DeleteFunc(Running(home), func(r Report) bool { return r.Terminal != terminal })
	}
	if terminal == "kitty" {
		for _, report := range ofTerminal() {
			_ = syscall.Kill(report.PID, syscall.SIGUSR1) // A kitty that it does not reach is returned as stale.
		}
	}
	waitFor(reloadLimit, func() bool {
		updated, stale = nil, nil
		for _, report := range ofTerminal() {
			if report.Digest == digest {
				updated = append(updated, report)
			} else {
				stale = append(stale, report)
			}
		}
		return len(stale) == 0
	})
	return updated, stale
}

func waitFor(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(checkEvery) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
