// Package shells tests the hooks in real shells on real PTYs.
package shells

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) { termtest.Main(m) }

// shell is one installed program, and its kind: fish, zsh or bash.
type shell struct{ kind, path string }

// eachShell runs a test in the shells on the PATH, and in those that AW_TEST_SHELLS lists.
func eachShell(t *testing.T, test func(*testing.T, shell), kinds ...string) {
	t.Parallel()
	for _, program := range append([]string{"fish", "zsh", "bash"}, filepath.SplitList(os.Getenv("AW_TEST_SHELLS"))...) {
		kind := filepath.Base(program)
		if len(kinds) > 0 && !slices.Contains(kinds, kind) {
			continue
		}
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, shell{kind, termtest.Need(t, program)})
		})
	}
}

// load is the documented line that loads the hooks.
func (sh shell) load(flags ...string) string {
	command := strings.Join(append([]string{"aw gen", sh.kind}, flags...), " ")
	if sh.kind == "fish" {
		return command + " | source"
	}
	return `eval "$(` + command + `)"`
}

// source is the line that reads this shell's version of a file in testdata.
func (sh shell) source(name string) string {
	return "source '" + filepath.Join(termtest.Root(), "cmd/e2e/shells/testdata", name+"."+sh.kind) + "'"
}

// session is a shell in a home of its own, whose prompt is READY and the last status.
type session struct {
	*termtest.Terminal
	*termtest.Home
	shell
	t *testing.T
	// read is how much of the output has been looked at.
	read int
}

// prepare writes the start-up file. The programs in ~/bin all stand for whichever has their name.
func (sh shell) prepare(t *testing.T, lines ...string) *session {
	s := &session{Home: termtest.NewHome(t), shell: sh, t: t}
	rc := map[string]string{"fish": ".config/fish/config.fish", "zsh": ".zshrc", "bash": ".bashrc"}[sh.kind]
	s.Write(rc, sh.source("prompt")+"\n"+strings.Join(lines, "\n")+"\n")
	// Without these, fish waits for a terminal's answers and reads every man page, and Debian's zsh runs compinit.
	s.Write(".local/share/fish/generated_completions/none", "")
	s.Write(".cache/fish/generated_completions/none", "")
	s.Env = append(s.Env, "fish_features=no-query-term", "skip_global_compinit=1",
		"PATH="+s.Path("bin")+":"+filepath.Dir(termtest.AW())+":"+os.Getenv("PATH"))
	s.programs("make", "vim", "less", "git", "ssh", "sudo")
	return s
}

// programs installs stand-ins that end at once, or after $NAP seconds with the status $CODE.
func (s *session) programs(names ...string) {
	script, err := os.ReadFile("testdata/program.sh")
	if err != nil {
		s.t.Fatal(err)
	}
	for _, name := range names {
		s.Write("bin/"+name, string(script))
	}
}

// hurry makes one second long, and returns the assignment that makes a stand-in last longer.
func (s *session) hurry() string {
	s.Write(".config/aw/config.toml", "[shell]\nlong_command_s = 1\n")
	if s.kind == "bash" && s.Home.Run(s.path, "-c", "echo -n $EPOCHREALTIME").Stdout == "" {
		return "NAP=2.1 " // Its clock has whole seconds.
	}
	return "NAP=1.2 "
}

func (s *session) start() *session {
	s.Terminal = s.Start(s.path, "-i")
	s.prompted()
	return s
}

// turn is what reached the terminal up to a prompt.
type turn struct {
	text string
	// sets has each variable that was set, in order, as NAME=VALUE.
	sets []string
}

// last is the value that a variable was last given that was not empty.
func (turn turn) last(name string) string {
	for _, set := range slices.Backward(turn.sets) {
		if value, ok := strings.CutPrefix(set, name+"="); ok && value != "" {
			return value
		}
	}
	return ""
}

// prompted waits for the next prompt that follows the prompt hook.
func (s *session) prompted() turn {
	s.t.Helper()
	var result turn
	termtest.Poll(s.t, func() error {
		result.text = s.Output()[s.read:]
		hook := strings.LastIndex(result.text, "SetUserVar=aw_state=\a")
		if hook < 0 || !strings.Contains(result.text[hook:], "READY") {
			return fmt.Errorf("no prompt in %q", result.text)
		}
		return nil
	})
	s.read += len(result.text)
	for _, match := range termtest.SetVar.FindAllStringSubmatch(result.text, -1) {
		value, err := base64.StdEncoding.Strict().DecodeString(match[2])
		if err != nil {
			s.t.Errorf("%s is set to bad base64: %q", match[1], match[2])
		}
		result.sets = append(result.sets, match[1]+"="+string(value))
	}
	return result
}

func (s *session) enter(line string) turn {
	s.t.Helper()
	s.Type(line + "\r")
	return s.prompted()
}

// await polls for text that has not been looked at yet.
func (s *session) await(text string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if unread := s.Output()[s.read:]; !strings.Contains(unread, text) {
			return fmt.Errorf("no %q in %q", text, unread)
		}
		return nil
	})
}

func (s *session) wantSets(got turn, want ...string) {
	s.t.Helper()
	if !slices.Equal(got.sets, want) {
		s.t.Errorf("the sets are %q; want %q\nin %q", got.sets, want, got.text)
	}
}

func (s *session) wantText(got turn, want ...string) {
	s.t.Helper()
	for _, text := range want {
		if !strings.Contains(got.text, text) {
			s.t.Errorf("no %q in %q", text, got.text)
		}
	}
}

// ran is every set of a line that shows a name, and has the given sets at its end.
func ran(name string, ending ...string) []string {
	return slices.Concat([]string{"aw_info=", "attention=", "running=" + name, "running="}, ending, []string{"aw_state="})
}
