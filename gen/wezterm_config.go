package gen

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"aw/gen/internal/lua"
	"aw/templates"
)

const (
	luaBlockOpen  = "-- >>> aw >>>"
	luaBlockClose = "-- <<< aw <<<"
	byteOrderMark = "\uFEFF"
)

// WezTermModuleFile is where a config's block looks for the output of WezTerm.
// No variable moves it, because a terminal started from a desktop lacks those that a shell sets.
func WezTermModuleFile(home string) string {
	return filepath.Join(home, ".local", "share", "aw", "wezterm.lua")
}

// WezTermConfigFiles lists where WezTerm looks for its config. It reads the first that exists.
func WezTermConfigFiles(home string, getenv func(string) string) []string {
	var files []string
	if file := getenv("WEZTERM_CONFIG_FILE"); file != "" {
		files = append(files, file)
	}
	files = append(files, filepath.Join(home, ".wezterm.lua"))
	return append(files, wezTermXDGFiles(home, getenv)...)
}

func wezTermXDGFiles(home string, getenv func(string) string) []string {
	first := getenv("XDG_CONFIG_HOME")
	if first == "" {
		first = filepath.Join(home, ".config")
	}
	var files []string
	for _, root := range append([]string{first}, filepath.SplitList(getenv("XDG_CONFIG_DIRS"))...) {
		files = append(files, filepath.Join(root, "wezterm", "wezterm.lua"))
	}
	return files
}

// WezTermInstall puts a config between aw's header and footer, in place of any block that it has.
// For "" it returns a new config.
func WezTermInstall(config string) (string, error) {
	if config == "" {
		return wrapWezTermConfig(wezTermSnippet("starter.lua", "\n"), "\n", false), nil
	}
	own, err := withoutLuaBlocks(config)
	if err != nil {
		return "", err
	}
	chunk, err := parseWezTermConfig(own)
	if err != nil {
		return "", err
	}
	mark, own := cutByteOrderMark(own)
	return mark + wrapWezTermConfig(own, newlineOf(own), chunk.Bare), nil
}

// WezTermUninstall undoes WezTermInstall and WezTermAppend. It returns "" for a config that they made from nothing.
// The caller then removes the file, which would hide any other config.
func WezTermUninstall(config string) (string, error) {
	own, err := withoutLuaBlocks(config)
	if err != nil {
		return "", err
	}
	for _, newline := range []string{"\n", "\r\n"} {
		for _, name := range []string{"starter.lua", "forwarder.lua"} {
			if before, found := strings.CutSuffix(own, wezTermSnippet(name, newline)); found {
				return strings.TrimSuffix(before, newline), nil
			}
		}
	}
	return own, nil
}

func parseWezTermConfig(config string) (lua.Chunk, error) {
	if !utf8.ValidString(config) {
		return lua.Chunk{}, errors.New("it is not saved as UTF-8, which WezTerm needs")
	}
	_, source := cutByteOrderMark(config)
	chunk, err := lua.Parse(source)
	if err != nil {
		return chunk, fmt.Errorf("it is not valid Lua (%w); mend that first", err)
	}
	return chunk, nil
}

func wrapWezTermConfig(own, newline string, bare bool) string {
	header, footer := wezTermFrame("wrapper.lua", newline)
	if bare {
		header = strings.Replace(header, luaBlockClose, "return"+newline+luaBlockClose, 1)
	}
	return header + own + footer
}

// wezTermFrame returns what a snippet has before and after the user's config. The latter starts with a newline.
func wezTermFrame(name, newline string) (before, after string) {
	before, after, _ = strings.Cut(wezTermSnippet(name, newline), "-- CONFIG")
	return before, after
}

func wezTermSnippet(name, newline string) string {
	text, err := templates.FS.ReadFile("wezterm-config/" + name)
	if err != nil {
		panic(err) // the files are embedded
	}
	return strings.ReplaceAll(string(text), "\n", newline)
}

// withoutLuaBlocks goes by lines, not tokens, so that it also serves a config that is broken.
func withoutLuaBlocks(config string) (string, error) {
	mark, source := cutByteOrderMark(config)
	var kept strings.Builder
	inside, lastNewline := false, ""
	for line := range strings.Lines(source) {
		marker := strings.TrimSpace(line)
		switch {
		case marker == luaBlockOpen && !inside:
			inside, lastNewline = true, newlineOf(line)
		case marker == luaBlockClose && inside:
			inside = false
		case marker == luaBlockOpen, marker == luaBlockClose:
			return "", errUnpairedMarker()
		case !inside:
			kept.WriteString(line)
			lastNewline = ""
		}
	}
	if inside {
		return "", errUnpairedMarker()
	}
	// A block that ends the file came with the newline before it.
	return mark + strings.TrimSuffix(kept.String(), lastNewline), nil
}

func errUnpairedMarker() error {
	return fmt.Errorf("its lines %q and %q do not pair up; restore the missing one, or delete aw's lines", luaBlockOpen, luaBlockClose)
}

func cutByteOrderMark(text string) (mark, rest string) {
	rest = strings.TrimLeft(text, byteOrderMark)
	return text[:len(text)-len(rest)], rest
}

// newlineOf is the ending of a text's first line.
func newlineOf(text string) string {
	if line, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}
