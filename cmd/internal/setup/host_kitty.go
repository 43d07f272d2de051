package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"aw/cmd/internal/config"
	"aw/gen"

	"golang.org/x/sys/unix"
)

const showLoneTab = "tab_bar_min_tabs 1"

func kitty() Host {
	reloadKey := "ctrl+shift+f5"
	if runtime.GOOS == "darwin" {
		reloadKey = "ctrl+cmd+,"
	}
	return terminal{
		Host: Host{
			Title: "kitty", Oldest: "0.31", PaneVariable: "KITTY_WINDOW_ID", Focus: focusInKitty,
			Target: Target{
				Name:    "kitty",
				Summary: "Print the watcher that draws kitty's tabs.",
				Help: `Needs kitty 0.31 or later. Afterwards, reload kitty's config and open a new tab.

Example:

	aw gen kitty > ~/.config/kitty/aw.py
	echo 'watcher aw.py' >> ~/.config/kitty/kitty.conf`,
				Gen:    printing(func(cfg config.Config) (string, error) { return gen.Kitty(cfg.Host) }),
				locate: locateKitty,
			},
		},
		glue:         gen.Kitty,
		readBar:      readKittyBar,
		process:      "kitty",
		howToLoad:    "press " + reloadKey + " in it and open a new tab; if it has run an older aw, restart it",
		loneTabOffer: "aw install --show-lone-tab kitty",
	}.host()
}

func (m *Machine) kittyDir() string {
	configs := []string{m.inConfigHome("kitty", "kitty.conf"), m.inHome(".config", "kitty", "kitty.conf")}
	if runtime.GOOS == "darwin" {
		configs = append(configs, m.inHome("Library", "Preferences", "kitty", "kitty.conf"))
	}
	// kitty goes on to those of these folders that the user can write to. A new config in the home would hide one there.
	for _, dir := range filepath.SplitList(os.Getenv("XDG_CONFIG_DIRS")) {
		if dir = filepath.Join(dir, "kitty"); filepath.IsAbs(dir) && unix.Access(dir, unix.W_OK) == nil {
			configs = append(configs, filepath.Join(dir, "kitty.conf"))
		}
	}
	return m.dir("KITTY_CONFIG_DIRECTORY", filepath.Dir(firstExisting(configs...)))
}

func locateKitty(m *Machine, choices Choices) layout {
	dir := m.kittyDir()
	conf := filepath.Join(dir, "kitty.conf")
	watcher := step{path: filepath.Join(dir, "aw.py"), edit: ownFile{func() (string, error) { return gen.Kitty(m.config.Host) }}}
	loader := step{path: filepath.Join(dir, "aw.conf"), edit: ownFile{func() (string, error) {
		return "# Written by aw install.\nwatcher aw.py\n", nil
	}}}
	include := step{path: conf, edit: block{target: "kitty", body: func(current string) string {
		// Unlike include and watcher, globinclude is silent on a machine that has only kitty.conf.
		const line = "globinclude aw.conf"
		shown := strings.Contains(current, showLoneTab)
		if choices.ShowLoneTab != nil {
			shown = *choices.ShowLoneTab && (shown || readKittyBar(m).hidesOnlyLoneTab())
		}
		if shown {
			return line + "\n" + showLoneTab
		}
		return line
	}}}
	l := layout{
		found:      hasProgram("kitty", conf, "/Applications/kitty.app") || os.Getenv("KITTY_PID") != "",
		steps:      []step{watcher, loader, include},
		everywhere: []step{watcher, loader, include},
	}
	if hasLine(textOf(conf), "#", `^\s*watcher\s+(.*/)?aw\.py\s*$`) {
		// The user's own line would fail without the watcher, so uninstall leaves that.
		l.steps, l.everywhere = []step{watcher}, []step{loader, include}
		if choices.ShowLoneTab != nil {
			l.steps = append(l.steps, include)
		}
	}
	return l
}

func readKittyBar(m *Machine) tabBar {
	settings := map[string]string{}
	m.readKittyConf(filepath.Join(m.kittyDir(), "kitty.conf"), settings, map[string]bool{})
	var bar tabBar
	if settings["tab_bar_style"] == "hidden" {
		bar.hiddenBy = "tab_bar_style hidden"
	}
	if least := cmp.Or(settings["tab_bar_min_tabs"], "2"); Older("1", least) {
		bar.loneTabHiddenBy = "tab_bar_min_tabs " + least
	}
	return bar
}

// readKittyConf keeps the last value of each setting, through the files that a config includes.
func (m *Machine) readKittyConf(path string, settings map[string]string, visited map[string]bool) {
	if visited[path] {
		return
	}
	visited[path] = true
	// A line that begins with a backslash continues the one before.
	text := regexp.MustCompile(`\r?\n[ \t]*\\`).ReplaceAllString(strings.TrimPrefix(textOf(path), bom), "")
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) < 2 {
			continue
		}
		key := words[0]
		value := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), key))
		switch key {
		case "include":
			m.readKittyConf(m.kittyPath(path, value), settings, visited)
		case "globinclude":
			matches, _ := filepath.Glob(m.kittyPath(path, value))
			for _, match := range matches {
				m.readKittyConf(match, settings, visited)
			}
		default:
			settings[key] = strings.ToLower(value)
		}
	}
}

// kittyPath resolves a path that a config file names.
func (m *Machine) kittyPath(conf, path string) string {
	path = os.Expand(path, func(name string) string {
		if name == "KITTY_OS" {
			return strings.Replace(runtime.GOOS, "darwin", "macos", 1)
		}
		return os.Getenv(name)
	})
	if path = m.expandHome(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(conf), path)
}

func focusInKitty(place map[string]string) (argv, env []string) {
	if socket, id := place["KITTY_LISTEN_ON"], place["KITTY_WINDOW_ID"]; socket != "" && id != "" {
		argv = []string{"kitten", "@", "--to", socket, "focus-window", "--match", "id:" + id}
	}
	return argv, nil
}
