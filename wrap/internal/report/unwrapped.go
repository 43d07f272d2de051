package report

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
)

// With no wrapper, what one report must know of the last is kept in a file for each reporting process.
const (
	hookNotes  = "hook"
	stateNotes = "state"
)

// notes hold no message.
type notes struct {
	Conversation detect.Conversation `json:"conversation"`
	Last         emit.Info           `json:"last"`
	// Limit is the latest limit, until a turn succeeds.
	Limit   emit.Info `json:"limit"`
	HadTurn bool      `json:"had_turn"`
}

func notesPath(dir, kind string, p emit.Process) string {
	return filepath.Join(dir, fmt.Sprintf("%d-%d.%s", p.PID, p.Started, kind))
}

// announce writes a report's variables. Notes only refine it, so it goes on where they cannot be kept.
func announce(kind string, from callers, agent string, hear func(*detect.Conversation) (detect.Report, bool)) error {
	var kept notes
	var file *os.File
	if dir, err := control.MakeFolder(); err == nil && len(from) > 0 {
		if kind == hookNotes && runsUnderAnAgent(dir, from[1:]) {
			return nil
		}
		if file = openNotes(notesPath(dir, kind, from[0]), &kept); file != nil {
			defer file.Close()
		}
	}
	report, counts := hear(&kept.Conversation)
	var info emit.Info
	if counts && report.Says != detect.Withdrawn {
		info = kept.next(report, agent, time.Now())
	}
	if file != nil {
		kept.save(file)
	}
	if !counts {
		return nil
	}
	pane, err := emit.Open()
	if err != nil {
		return err
	}
	defer pane.Close()
	if report.Says != detect.Withdrawn {
		return pane.Announce(info)
	}
	if file != nil {
		_ = os.Remove(file.Name())
	}
	return pane.Set(emit.Var{Name: "aw_state"})
}

// runsUnderAnAgent spots a `claude -p` that another agent started, whose turn is not the pane's.
func runsUnderAnAgent(dir string, ancestors []emit.Process) bool {
	return slices.ContainsFunc(ancestors, func(p emit.Process) bool {
		_, err := os.Stat(notesPath(dir, hookNotes, p))
		return err == nil && !isShell(p)
	})
}

// openNotes holds the file locked, since the hooks of parallel tools run at once.
func openNotes(path string, kept *notes) *os.File {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil
	}
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
	if json.NewDecoder(file).Decode(kept) != nil {
		*kept = notes{}
		sweepNotes(filepath.Dir(path))
	}
	return file
}

func sweepNotes(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		var p emit.Process
		var kind string
		_, err := fmt.Sscanf(entry.Name(), "%d-%d.%s", &p.PID, &p.Started, &kind)
		if err == nil && (kind == hookNotes || kind == stateNotes) && !p.Lives() {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func (n *notes) save(file *os.File) {
	text, _ := json.Marshal(n)
	if _, err := file.WriteAt(text, 0); err == nil {
		_ = file.Truncate(int64(len(text)))
	}
}

// next returns the record that a report announces, and notes it.
func (n *notes) next(report detect.Report, agent string, now time.Time) emit.Info {
	info := emit.Info{State: report.State(), Episode: rand.Text()[:12], Since: now.Unix()}
	if last := n.Last; last.State == emit.Working || last.State == emit.Waiting {
		if info.Worked = last.Worked; last.State == emit.Working && info.State != emit.Working {
			info.Worked += max(now.Unix()-last.Since, 0)
		}
		// An agent may tell of one request with two events.
		if info.State == last.State && (info.State == emit.Working || report.Source == detect.FromHook) {
			info.Episode, info.Since = last.Episode, last.Since
		}
	}
	switch info.State {
	case emit.Limited:
		n.noteLimit(&info, report, now)
	case emit.Done:
		n.Limit = emit.Info{}
	}
	n.HadTurn = n.HadTurn || report.Says != detect.Ready
	n.Last = info
	info.Agent, info.Message, info.Kind, info.Background, info.Fresh = agent, report.Message, string(report.Kind), report.Background, !n.HadTurn
	info.Host, _ = os.Hostname()
	info.Cwd, _ = os.Getwd()
	return info
}

func (n *notes) noteLimit(info *emit.Info, report detect.Report, now time.Time) {
	until := report.Until
	if until.IsZero() {
		until = detect.ResetTime(report.Message, now)
	}
	if !until.IsZero() {
		info.Until = until.Unix()
	}
	last := n.Limit
	stands := last.Episode != "" && (last.Until == 0 || last.Until > now.Unix())
	if stands && detect.SameLimit(time.Unix(last.Until, 0), until) {
		info.Episode, info.Since, info.Until = last.Episode, last.Since, last.Until
	}
	n.Limit = *info
}
