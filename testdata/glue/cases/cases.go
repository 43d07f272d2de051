// Package cases parses the table that specifies a reader of aw's protocol. ../README.md describes its format.
package cases

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

//go:embed *.txt
var files embed.FS

// The world in which every case begins.
const (
	Host      = "here"
	StartUnix = 1000000000
)

var readers = []string{"kitty", "wezterm", "board", "tmux"}

// Case is one entry of the table.
type Case struct {
	Name string
	// Options is the text of the config file.
	Options string
	Steps   []Step
	readers []string
}

// Step is something that happens, or a check.
type Step struct {
	// Where is the file and the line, for messages.
	Where string
	Verb  string
	// Args are the words after the verb. A final text, such as a variable's value or a tab's title, is one argument.
	// A "say" is given as its two "set"s.
	Args []string
}

// argCounts gives the number of arguments of each verb. Those that a line leaves out are empty.
var argCounts = map[string]int{
	"set": 3, "say": 2, "title": 2, "name": 2, "close": 1, "look": 1, "blur": 0, "press": 1, "pick": 1, "wait": 1, "file": 2,
	"reload": 1, "hostname": 1, "wayland": 0, "sway": 0, "zoom": 1, "hide": 1, "remote": 1,
	"screen": 2, "program": 2, "folder": 2, "desktop": 0, "click": 1,

	"tab": 2, "frame": 2, "color": 2, "active": 1, "deck": 1, "notices": 1, "ran": 1, "notes": 1, "timer": 1, "awake": 1,
	"typed": 1, "banners": 1, "summary": 1,
}

// For returns the cases that a reader must pass: "kitty", "wezterm", "board" or "tmux".
func For(t testing.TB, reader string) []Case {
	t.Helper()
	names, _ := fs.Glob(files, "*.txt")
	var all []Case
	for _, name := range names {
		text, _ := files.ReadFile(name)
		parsed, err := parse(name, string(text))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, parsed...)
	}
	all = slices.DeleteFunc(all, func(c Case) bool { return !slices.Contains(c.readers, reader) })
	if len(all) == 0 {
		t.Fatalf("no case is for the reader %q", reader)
	}
	return all
}

// StillSpinner replaces every frame of the default spinner with the first, as the check "tab" does.
func StillSpinner(text string) string {
	return regexp.MustCompile(`[⠀-⣿]`).ReplaceAllString(text, "⠋")
}

func parse(file, text string) ([]Case, error) {
	var all []Case
	for i, line := range strings.Split(text, "\n") {
		where := fmt.Sprintf("%s:%d", file, i+1)
		verb, rest, _ := strings.Cut(line, " ")
		switch {
		case line == "":
		case verb == "==":
			all = append(all, Case{Name: rest, readers: readers})
		case len(all) == 0:
			return nil, fmt.Errorf("%s: a case begins with == NAME", where)
		default:
			if err := all[len(all)-1].add(where, verb, rest); err != nil {
				return nil, fmt.Errorf("%s: %w", where, err)
			}
		}
	}
	return all, nil
}

func (c *Case) add(where, verb, rest string) error {
	switch verb {
	case "option":
		c.Options += rest + "\n"
		return nil
	case "only":
		c.readers = strings.Fields(rest)
		if slices.ContainsFunc(c.readers, func(name string) bool { return !slices.Contains(readers, name) }) {
			return fmt.Errorf("the readers are %q, not %q", readers, c.readers)
		}
		return nil
	}
	count, known := argCounts[verb]
	if !known {
		return fmt.Errorf("%q is neither a step nor a check", verb)
	}
	args := make([]string, count)
	copy(args, strings.SplitN(rest, " ", count))
	switch verb {
	case "say":
		var info struct{ State string }
		if err := json.Unmarshal([]byte(args[1]), &info); err != nil {
			return err
		}
		c.Steps = append(c.Steps, Step{where, "set", []string{args[0], "aw_info", args[1]}})
		verb, args = "set", []string{args[0], "aw_state", info.State}
	case "set":
		if unquoted, err := strconv.Unquote(args[2]); err == nil {
			args[2] = unquoted
		}
	}
	c.Steps = append(c.Steps, Step{where, verb, args})
	return nil
}
