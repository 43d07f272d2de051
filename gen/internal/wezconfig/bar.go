package wezconfig

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aw/gen/internal/lua"
)

// source is a config, or a module that it requires. A config has no file name.
type source struct {
	lua.Chunk
	file string
}

// sources lists a config and every module that can be reached from it by a literal name.
func (u User) sources(config lua.Chunk) []source {
	sources, visited := []source{{Chunk: config}}, map[string]bool{"wezterm": true, "aw": true}
	for i := 0; i < len(sources); i++ {
		for _, name := range sources[i].Requires() {
			if !visited[name] {
				visited[name] = true
				sources = append(sources, u.require(name)...)
			}
		}
	}
	return sources
}

// require finds a module as Lua would. The list is empty if it is missing or invalid.
func (u User) require(name string) []source {
	for _, dir := range u.moduleDirs() {
		for _, suffix := range []string{".lua", "/init.lua"} {
			file := filepath.Join(dir, strings.ReplaceAll(name, ".", "/")+suffix)
			if text, err := os.ReadFile(file); err == nil {
				if chunk, err := parse(string(text)); err == nil {
					return []source{{chunk, file}}
				}
			}
		}
	}
	return nil
}

// titleOwner names what registers a format-tab-title handler, or returns "".
// The module reports at run time a handler that this misses.
func (u User) titleOwner(config lua.Chunk) string {
	for _, s := range u.sources(config) {
		if slices.Contains(s.Strings(), "format-tab-title") {
			return cmp.Or(s.file, "it")
		}
		if i := slices.IndexFunc(s.Requires(), isTabBarPlugin); i >= 0 {
			return fmt.Sprintf("the plugin %q", s.Requires()[i])
		}
	}
	return ""
}

// isTabBarPlugin goes by the repository's name, as in tabline.wez and bar.wezterm: its code may not be here yet.
func isTabBarPlugin(url string) bool {
	repository := strings.ToLower(filepath.Base(url))
	return strings.Contains(url, "://") && (strings.Contains(repository, "tab") || strings.Contains(repository, "bar"))
}

// Bar is what a config and its modules say about the tab bar, as far as that can be read without running them.
type Bar struct {
	// Switches has each name that is set to a literal true or false, outside the handlers of events and keys.
	Switches map[string]bool
	// DrawsStates says that the config's tab titles read one of aw's user variables through the mux.
	// The module notices any other way of reading them, and then leaves its own glyph out.
	DrawsStates bool
}

// ReadBar gives the config itself the last word over its modules.
func (u User) ReadBar(config string) Bar {
	bar := Bar{Switches: map[string]bool{}}
	_, chunk, _ := parseOwn(config)
	for _, s := range slices.Backward(u.sources(chunk)) {
		maps.Copy(bar.Switches, s.Switches("on", "action_callback"))
		if slices.Contains(s.Strings(), "format-tab-title") && s.Mentions("get_user_vars") && s.Mentions("running", "attention", "spinner", "aw_state") {
			bar.DrawsStates = true
		}
	}
	return bar
}
