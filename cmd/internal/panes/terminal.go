package panes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"

	"aw/emit"
)

// Terminals is the kittys and WezTerms that run aw's glue. docs/listings.md describes the files that they share with aw.
func Terminals() Source {
	home, _ := os.UserHomeDir()
	return TerminalsOf(home, os.Getenv("XDG_RUNTIME_DIR"))
}

// TerminalsOf is Terminals with these values of $HOME and $XDG_RUNTIME_DIR.
func TerminalsOf(home, runtimeDir string) Source { return terminals{home, listingFolders(runtimeDir)} }

type terminals struct {
	home    string
	folders []string
}

// terminal is a running kitty or WezTerm.
type terminal struct {
	host   string
	pid    int
	folder string
}

// listingFolders has every place that a glue may have chosen, since a terminal that the desktop started
// need not have the XDG_RUNTIME_DIR of its shells.
func listingFolders(runtimeDir string) []string {
	uid := strconv.Itoa(os.Getuid())
	folders := []string{"/tmp/aw-" + uid + "/panes"}
	for _, base := range []string{"/run/user/" + uid, runtimeDir} {
		if filepath.IsAbs(base) && isOwn(base, os.Stat, 0) {
			folders = append(folders, filepath.Join(base, "aw", "panes"))
		}
	}
	return slices.Compact(folders)
}

// isOwn says that a path is a folder of the user's, with none of the forbidden permissions.
func isOwn(path string, stat func(string) (fs.FileInfo, error), forbidden fs.FileMode) bool {
	info, err := stat(path)
	if err != nil || !info.IsDir() || info.Mode().Perm()&forbidden != 0 {
		return false
	}
	owner, known := info.Sys().(*syscall.Stat_t)
	return known && int(owner.Uid) == os.Getuid()
}

// isPrivate says that nobody else can have put anything in a folder of listings, or can read it.
func isPrivate(folder string) bool {
	return isOwn(filepath.Dir(folder), os.Lstat, 0o022) && isOwn(folder, os.Lstat, 0o077)
}

func (s terminals) Tabs(context.Context) ([]Tab, error) {
	var tabs []Tab
	var problems []error
	for _, t := range s.running() {
		l, err := t.readListing()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, fmt.Errorf("cannot read what %s shows: %w; run aw install", t, err))
		}
		// A terminal with another home, as in a sandbox, has other agents, options and journals.
		if err == nil && s.sharesHome(l) {
			tabs = append(tabs, l.tabs(t)...)
		}
	}
	return tabs, errors.Join(problems...)
}

func (s terminals) sharesHome(l listing) bool {
	ours, _ := os.Stat(s.home)
	theirs, _ := os.Stat(l.Home)
	return s.home == "" || s.home == l.Home || os.SameFile(ours, theirs)
}

// running returns the terminals that have a listing, and removes the files of those that have ended.
func (s terminals) running() []terminal {
	fileName := regexp.MustCompile(`^(kitty|wezterm)-([1-9][0-9]{0,8})\.(.+)$`)
	var found []terminal
	for _, folder := range s.folders {
		if !isPrivate(folder) {
			continue
		}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			match := fileName.FindStringSubmatch(entry.Name())
			if match == nil {
				continue
			}
			pid, _ := strconv.Atoi(match[2])
			t := terminal{match[1], pid, folder}
			switch {
			case t.hasEnded(), isAbandoned(entry, match[3]):
				_ = os.Remove(filepath.Join(folder, entry.Name())) // Whoever comes next tries again.
			case match[3] == "json":
				found = append(found, t)
			}
		}
	}
	slices.SortFunc(found, func(a, b terminal) int { return cmp.Or(cmp.Compare(a.host, b.host), a.pid-b.pid) })
	return found
}

// isAbandoned says that a file belongs to a request whose sender was killed.
func isAbandoned(entry fs.DirEntry, ending string) bool {
	info, err := entry.Info()
	return err == nil && ending != "json" && ending != "bell" && time.Since(info.ModTime()) > time.Minute
}

// hasEnded is also true of a process id that another user's program has now.
func (t terminal) hasEnded() bool { return syscall.Kill(t.pid, 0) != nil }

func (t terminal) path(ending string) string {
	return filepath.Join(t.folder, fmt.Sprintf("%s-%d.%s", t.host, t.pid, ending))
}

func (t terminal) String() string {
	return fmt.Sprintf("%s (process %d)", map[string]string{"kitty": "kitty", "wezterm": "WezTerm"}[t.host], t.pid)
}

// label makes a short text of the glue's safe to draw.
func label(text string) string { return emit.Line(text, 64) }
