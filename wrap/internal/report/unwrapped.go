package report

import (
	"cmp"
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
	"aw/wrap/internal/engine"
	"aw/wrap/internal/repo"
	"aw/wrap/internal/track"
)

// With no wrapper, what one report must know of the last is kept in a file for each reporting process.
const (
	hookNotes  = "hook"
	stateNotes = "state"
)

// checkoutWithin is how long a report waits for git's files.
const checkoutWithin = 100 * time.Millisecond

// notes hold no text but the start of the first prompt, and the conversation's title. They go when the agent does.
type notes struct {
	Conversation detect.Conversation `json:"conversation"`
	History      track.History       `json:"history"`
	Heard        detect.Heard        `json:"heard,omitzero"`
	// EpisodePrefix makes the ids of episodes unique beyond this reporter.
	EpisodePrefix string `json:"episode_prefix"`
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
		info = kept.follow(report, agent)
		counts = info.State != ""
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
		err = pane.Announce(info)
	} else {
		if file != nil {
			_ = os.Remove(file.Name())
		}
		err = pane.Set(emit.Var{Name: "aw_state"})
	}
	if err != nil || kind == hookNotes { // The agent waits for its hook.
		return err
	}
	return pane.Flush()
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

// follow returns the record that a report announces, and notes it.
func (n *notes) follow(report detect.Report, agent string) emit.Info {
	n.EpisodePrefix = cmp.Or(n.EpisodePrefix, engine.NewEpisodePrefix())
	info := engine.InfoOf(n.History.Follow(time.Now(), report), agent, n.EpisodePrefix)
	info.Host, _ = os.Hostname()
	place := (&repo.Follower{Folder: workingFolder}).Look(checkoutWithin)
	n.Heard = n.Heard.After(report)
	info.Cwd, info.Project, info.Branch, info.Title = place.Folder, place.Project, place.Branch, cmp.Or(n.Heard.Title, n.Heard.Prompt)
	return info
}

func workingFolder() string {
	folder, _ := os.Getwd()
	return folder
}
