// Package terminals finds out what the glue in a running kitty or WezTerm is doing, and has it load new options.
//
// Each running glue keeps a report in aw's state folder, as terminals/NAME-PID.json.
// templates/kitty/report.py and templates/wezterm/report.lua write it.
package terminals

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"
)

// The values of Report.TabBar.
const (
	BarShown  = "shown"
	BarHidden = "hidden"
	// BarNeedsTabs is a bar that the terminal hides while a window has too few tabs.
	BarNeedsTabs = "needs-tabs"
)

// Report is what a running terminal's glue says of itself.
type Report struct {
	// Terminal is "kitty" or "wezterm".
	Terminal string `json:"terminal"`
	PID      int    `json:"pid"`
	// Digest identifies the loaded glue, options included. Compare it with the result of the function Digest.
	Digest string `json:"digest"`
	// File is the watcher that kitty has loaded. WezTerm cannot tell.
	File string `json:"file"`
	// Keys has an entry for each of "jump", "deck" and "unread" that the options give a chord.
	Keys   map[string]Key `json:"keys"`
	TabBar string         `json:"tab_bar"`
	// TabBarSetting is the setting that hides the bar, as the terminal's config spells it.
	TabBarSetting string `json:"tab_bar_setting"`
	// Problems are whole sentences about features that do not work.
	Problems []string `json:"problems"`

	// Socket is where a WezTerm listens for as long as it runs.
	Socket string `json:"socket"`
	// Config is WezTerm's config file.
	Config string `json:"config"`
	// Question is the latest value of the variable with which Ask asks for a report.
	Question string `json:"question"`
}

// Key is one of the glue's keys. It is not bound if the terminal or the user's config has taken the chord.
type Key struct {
	Chord string `json:"chord"`
	Bound bool   `json:"bound"`
}

// Digest returns the digest that generated glue reports once it is loaded. It is empty for glue that makes no report.
func Digest(glue string) string {
	if match := regexp.MustCompile(`(?m)^(?:#|--) Digest: ([0-9a-f]+)\r?$`).FindStringSubmatch(glue); match != nil {
		return match[1]
	}
	return ""
}

// Running returns the reports of all terminals that are still running their glue.
func Running(home string) []Report {
	var reports []Report
	for _, folder := range reportFolders(home) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".json" {
				continue
			}
			if report, running := read(filepath.Join(folder, entry.Name())); running {
				reports = append(reports, report)
			}
		}
	}
	return reports
}

// reportFolders includes the default, because a terminal that the desktop started may lack the shell's XDG_STATE_HOME.
func reportFolders(home string) []string {
	folders := []string{filepath.Join(home, ".local", "state", "aw", "terminals")}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		folders = append(folders, filepath.Join(state, "aw", "terminals"))
	}
	return slices.Compact(folders)
}

// read does not trust the process id in a report, since another program may have that id by now.
func read(path string) (report Report, running bool) {
	file, err := os.Open(path)
	if err != nil {
		return Report{}, false
	}
	defer file.Close()
	if json.NewDecoder(file).Decode(&report) != nil {
		return Report{}, false
	}
	if report.Terminal == "kitty" {
		report.PID = lockHolder(file)
		return report, report.PID > 0
	}
	return report, isListening(report.Socket) && !changedSince(report.Config, file)
}

// changedSince tells whether a config was saved after the report. WezTerm has then reloaded it, and a glue that it still loads
// writes a new report. A time in the future proves nothing.
func changedSince(config string, report *os.File) bool {
	saved, configErr := os.Stat(config)
	written, reportErr := report.Stat()
	return configErr == nil && reportErr == nil && saved.ModTime().After(written.ModTime()) && !saved.ModTime().After(time.Now())
}

// lockHolder returns the process that has locked the file, or 0.
func lockHolder(file *os.File) int {
	lock := syscall.Flock_t{Type: syscall.F_RDLCK}
	if syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
		return 0
	}
	return int(lock.Pid)
}

func isListening(socket string) bool {
	conn, err := net.DialTimeout("unix", socket, time.Second)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
