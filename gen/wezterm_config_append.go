package gen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aw/gen/internal/lua"
)

// WezTermAppend returns what to append to a config so that it loads WezTermModuleFile: "" if it does already.
// hidden names the config that this one hides from WezTerm, and that the text therefore loads.
// It reads that file and those that the config requires.
func WezTermAppend(config, home string, getenv func(string) string) (text, hidden string, err error) {
	own, err := withoutLuaBlocks(config)
	if err != nil {
		return "", "", err
	}
	chunk, err := parseWezTermConfig(own)
	if err != nil {
		return "", "", err
	}
	if strings.Count(config, luaBlockOpen) > 1 && own != config {
		return "", "", nil
	}
	xdgFiles := wezTermXDGFiles(home, getenv)
	if chunk.Ending == lua.Blank {
		text, hidden = newWezTermConfig(config, xdgFiles)
		return text, hidden, nil
	}
	search := titleSearch{dirs: []string{filepath.Join(home, ".wezterm")}, visited: map[string]bool{}}
	for _, file := range xdgFiles {
		search.dirs = append(search.dirs, filepath.Dir(file))
	}
	if owner := search.owner(chunk, "it"); owner != "" {
		return "", "", fmt.Errorf("%s draws the tabs' titles, and WezTerm runs only the first format-tab-title handler", owner)
	}
	if err := checkAppendable(chunk.Ending); err != nil || own != config {
		return "", "", err
	}
	_, text = wezTermFrame("appended.lua", newlineOf(config))
	return text, "", nil
}

func checkAppendable(ending lua.Ending) error {
	switch ending {
	case lua.Open:
		return nil
	case lua.Semicolon:
		return errors.New("a semicolon closes its last return")
	case lua.Compound:
		return errors.New("its last return has an operator or several values")
	case lua.EarlyReturn:
		return errors.New("it can return before its end")
	}
	return errors.New("it does not end by returning a config")
}

// newWezTermConfig is a whole config, to follow the comments that blank may hold.
func newWezTermConfig(blank string, xdgFiles []string) (text, hidden string) {
	body := "starter.lua"
	for _, file := range xdgFiles {
		other, err := os.ReadFile(file)
		if err != nil {
			continue
		}
		// An equal text is the file being appended to, which must not load itself.
		if string(other) != blank {
			body, hidden = "forwarder.lua", file
		}
		break
	}
	newline := newlineOf(blank)
	if blank != "" {
		text = newline
	}
	return text + wrapWezTermConfig(wezTermSnippet(body, newline), newline, false), hidden
}

// titleSearch looks for a format-tab-title handler in a config and the modules that it requires by a literal name.
// The module reports at run time a handler that this misses.
type titleSearch struct {
	dirs    []string
	visited map[string]bool
}

// owner names what registers a handler, or returns "".
func (s titleSearch) owner(chunk lua.Chunk, name string) string {
	if slices.Contains(chunk.Strings(), "format-tab-title") {
		return name
	}
	for _, module := range chunk.Requires() {
		if isTabBarPlugin(module) {
			return fmt.Sprintf("the plugin %q", module)
		}
		if file, required := s.load(module); file != "" {
			if owner := s.owner(required, file); owner != "" {
				return owner
			}
		}
	}
	return ""
}

// load finds a module as require would, once.
func (s titleSearch) load(module string) (file string, chunk lua.Chunk) {
	if s.visited[module] || module == "wezterm" {
		return "", chunk
	}
	s.visited[module] = true
	for _, dir := range s.dirs {
		for _, suffix := range []string{".lua", "/init.lua"} {
			file = filepath.Join(dir, strings.ReplaceAll(module, ".", "/")+suffix)
			if source, err := os.ReadFile(file); err == nil {
				if chunk, err = parseWezTermConfig(string(source)); err == nil {
					return file, chunk
				}
			}
		}
	}
	return "", lua.Chunk{}
}

// isTabBarPlugin goes by the repository's name, as in tabline.wez and bar.wezterm: its code may not be here yet.
func isTabBarPlugin(url string) bool {
	repository := strings.ToLower(filepath.Base(url))
	return strings.Contains(url, "://") && (strings.Contains(repository, "tab") || strings.Contains(repository, "bar"))
}
