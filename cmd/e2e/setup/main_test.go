// Package setup_test runs aw install, aw uninstall and aw doctor in homes of their own.
package setup_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) { termtest.Main(m) }

const (
	claudeSettings = ".claude/settings.json"
	geminiSettings = ".gemini/settings.json"
	configFile     = ".config/aw/config.toml"
)

var allTargets = []string{"wezterm", "kitty", "tmux", "fish", "zsh", "bash", "claude", "gemini", "opencode", "pi"}

// dotfiles has a file of the user's for each target that edits one.
var dotfiles = map[string]string{
	".wezterm.lua":             "local config = {}\nconfig.font_size = 13\nreturn config\n",
	".config/kitty/kitty.conf": "font_size 13\n",
	".tmux.conf":               "set -g mouse on\n",
	".config/fish/config.fish": "set -g fish_greeting\n",
	".zshrc":                   "PS1='ready> '\n",
	".bashrc":                  "PS1='ready> '\n",
	claudeSettings: "{\n  \"theme\": \"dark\",\n  \"hooks\": {\n    \"Stop\": [\n      { \"hooks\": [{ \"type\": \"command\", \"command\": \"say done\" }] }\n" +
		"    ],\n    \"Notification\": []\n  },\n  \"preferredNotifChannel\": \"kitty\"\n}\n",
	geminiSettings:              "{\n\t// Mine.\n\t\"general\": { \"enableNotifications\": true } // loud\n}\n",
	".config/opencode/tui.json": "{\"attention\": {\"enabled\": true}}\n",
}

// bareHome has nothing on its PATH but aw and its own bin folder.
func bareHome(t *testing.T) *termtest.Home {
	t.Helper()
	home := termtest.NewHome(t)
	home.Env = append(home.Env, "PATH="+filepath.Dir(termtest.AW())+":"+home.Path("bin"))
	return home
}

// homeWithDotfiles is a bareHome with the dotfiles, each as save leaves it.
func homeWithDotfiles(t *testing.T, save func(string) string) *termtest.Home {
	t.Helper()
	home := bareHome(t)
	for name, text := range dotfiles {
		home.Write(name, save(text))
	}
	return home
}

func asIs(text string) string { return text }

// fakeProgram puts a program that prints its version on the home's PATH.
func fakeProgram(home *termtest.Home, program, version string) {
	home.Write("bin/"+program, "#!/bin/sh\necho '"+version+"'\n")
}

// aw runs a command line that must end with the code, and returns all that it printed.
func aw(t *testing.T, home *termtest.Home, code int, line string) string {
	t.Helper()
	result := home.Run(append([]string{"aw"}, strings.Fields(line)...)...)
	if result.Code != code {
		t.Fatalf("aw %s ended with %d; want %d\n%s%s", line, result.Code, code, result.Stdout, result.Stderr)
	}
	return result.Stdout + result.Stderr
}

func installAll(t *testing.T, home *termtest.Home) string {
	t.Helper()
	return aw(t, home, 0, "install --yes --wrap-agents --mute-agents "+strings.Join(allTargets, " "))
}

// snapshot has the mode and content of all in a home but aw's state folder.
func snapshot(t *testing.T, home *termtest.Home) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(home.Dir, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, home.Dir+"/")
		if err != nil || name == ".local" {
			return err
		}
		if name == ".local/state" {
			return filepath.SkipDir
		}
		info, err := entry.Info()
		if err == nil {
			link, _ := os.Readlink(path)
			files[name] = info.Mode().String() + " " + link + " " + home.Read(name)
		}
		return err
	}))
	return files
}

func wantSame(t *testing.T, got, want map[string]string) {
	t.Helper()
	names := slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if got[name] != want[name] {
			t.Errorf("%s is %.600q; want %.600q", name, got[name], want[name])
		}
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q in:\n%s", part, text)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
