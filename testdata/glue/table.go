// Package glue reads the table of cases that every reader of aw's protocol must pass. README.md describes it.
package glue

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

//go:embed cases/*.txt
var files embed.FS

var readers = []string{"kitty", "wezterm", "board", "tmux"}

// exception matches "not READERS: WHY" and "not READERS CHECKS: WHY".
var exception = regexp.MustCompile(`^not ([a-z,]+)(?: ([a-z,]+))?: (.+)$`)

// Case is one case, as one reader is to play it.
type Case struct {
	Name string
	// Options are lines of the config file.
	Options []string
	Steps   []Step
}

// Step is a step or a check.
type Step struct {
	// Line says where it stands, as FILE:NUMBER.
	Line       string
	Verb, Rest string
}

func (s Step) String() string { return strings.TrimSpace(s.Line + ": " + s.Verb + " " + s.Rest) }

// Sets returns the pane of a `set` or a `say`, and the names and values that it sets there.
func (s Step) Sets() (pane string, vars [][2]string) {
	pane, rest, _ := strings.Cut(s.Rest, " ")
	if s.Verb == "say" {
		var info struct{ State string }
		if err := json.Unmarshal([]byte(rest), &info); err != nil {
			panic(fmt.Sprintf("%s: %v", s, err))
		}
		return pane, [][2]string{{"aw_info", rest}, {"aw_state", info.State}}
	}
	name, value, _ := strings.Cut(rest, " ")
	if unquoted, err := strconv.Unquote(value); err == nil {
		value = unquoted
	}
	return pane, [][2]string{{name, value}}
}

// Play runs each case that is for the reader as a parallel subtest, and logs why the others are not.
func Play(t *testing.T, reader string, play func(*testing.T, Case)) {
	t.Helper()
	paths, _ := fs.Glob(files, "cases/*.txt")
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		var head []Step
		var cases []Case
		for i, line := range strings.Split(string(text), "\n") {
			verb, rest, _ := strings.Cut(line, " ")
			switch step := (Step{fmt.Sprintf("%s:%d", path, i+1), verb, rest}); {
			case line == "":
			case verb == "==":
				cases = append(cases, Case{Name: rest, Steps: slices.Clone(head)})
			case len(cases) == 0:
				head = append(head, step)
			default:
				cases[len(cases)-1].Steps = append(cases[len(cases)-1].Steps, step)
			}
		}
		for _, written := range cases {
			if c, applies := written.forReader(t, reader); applies {
				t.Run(c.Name, func(t *testing.T) {
					t.Parallel()
					play(t, c)
				})
			}
		}
	}
}

// forReader takes the options and the exceptions out of a case's steps.
func (c Case) forReader(t *testing.T, reader string) (played Case, applies bool) {
	t.Helper()
	played.Name = c.Name
	var without []string
	for _, step := range c.Steps {
		switch step.Verb {
		case "option":
			played.Options = append(played.Options, step.Rest)
		case "not":
			match := exception.FindStringSubmatch("not " + step.Rest)
			if match == nil || slices.ContainsFunc(strings.Split(match[1], ","), func(name string) bool { return !slices.Contains(readers, name) }) {
				t.Fatalf("%s: write `not READERS: WHY` or `not READERS CHECKS: WHY`, with readers out of %v", step, readers)
			}
			if !slices.Contains(strings.Split(match[1], ","), reader) {
				continue
			}
			if match[2] == "" {
				t.Logf("%q is not for %s: %s", c.Name, reader, match[3])
				return played, false
			}
			without = append(without, strings.Split(match[2], ",")...)
		default:
			played.Steps = append(played.Steps, step)
		}
	}
	played.Steps = slices.DeleteFunc(played.Steps, func(step Step) bool { return slices.Contains(without, step.Verb) })
	return played, true
}
