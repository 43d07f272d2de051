package gen

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const glueData = "../testdata/glue"

// glueHost is a terminal's glue, and the stand-in that runs it.
type glueHost struct {
	name, interpreter, driver string
	generate                  func(HostOptions) (string, error)
}

var (
	kittyHost   = glueHost{"kitty", "python3", "driver.py", Kitty}
	weztermHost = glueHost{"wezterm", "lua5.4", "driver.lua", WezTerm}
)

// observation is what a driver reports after each step. Notices, Ran and Typed are those of that step.
type observation struct {
	Tabs, Colors, Deck, Notices, Ran []string
	Typed, Banners                   []string
	Summary                          string
	Active                           int
	Timer, Awake                     bool
}

// glueRun is generated glue at work on its stand-in.
type glueRun struct {
	t            testing.TB
	home         string
	steps        io.Writer
	observations *bufio.Reader
	stderr       string
}

// command prepares a script of the host's folder, with the generated glue as its argument.
func (h glueHost) command(t testing.TB, script string, opts HostOptions) (cmd *exec.Cmd, home string) {
	t.Helper()
	if _, err := exec.LookPath(h.interpreter); err != nil {
		if os.Getenv("AW_TEST_NO_SKIP") != "" {
			t.Fatalf("needs %s", h.interpreter)
		}
		t.Skipf("needs %s", h.interpreter)
	}
	home = filepath.Join(t.TempDir(), "it's home")
	cmd = exec.Command(h.interpreter, filepath.Join(glueData, h.name, script), h.writeGlue(t, home, opts))
	cmd.Env = []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "PATH=" + os.Getenv("PATH"), "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1"}
	return cmd, home
}

func (h glueHost) writeGlue(t testing.TB, home string, opts HostOptions) (path string) {
	t.Helper()
	opts.Deck.Picker = true // The stand-ins run no programs, and this machine may have an aw.
	glue, err := h.generate(opts)
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(home, "glue")
	_ = os.Remove(path)
	appendLine(t, path, glue)
	return path
}

func (h glueHost) start(t testing.TB, opts HostOptions) *glueRun {
	t.Helper()
	cmd, home := h.command(t, h.driver, opts)
	stderr, err := os.Create(filepath.Join(home, "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	cmd.Stderr = stderr
	steps, _ := cmd.StdinPipe()
	observations, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = steps.Close()
		_ = cmd.Wait()
	})
	return &glueRun{t, home, steps, bufio.NewReader(observations), stderr.Name()}
}

func (r *glueRun) do(step ...string) observation {
	r.t.Helper()
	_ = json.NewEncoder(r.steps).Encode(step)
	line, _ := r.observations.ReadBytes('\n')
	var seen observation
	if err := json.Unmarshal(line, &seen); err != nil {
		trace, _ := os.ReadFile(r.stderr)
		r.t.Fatalf("after %.200q: %v\n%s", step, err, trace)
	}
	return seen
}

func (r *glueRun) stateFile(name string) string {
	return filepath.Join(r.home, ".local/state/aw", name)
}

// notes lists the journal's lines as "event state reason".
func (r *glueRun) notes() []string {
	r.t.Helper()
	text, _ := os.ReadFile(r.stateFile("glue.jsonl"))
	var notes []string
	for line := range strings.Lines(string(text)) {
		var note struct {
			T                             int64
			Episode, Event, State, Reason string
		}
		if err := json.Unmarshal([]byte(line), &note); err != nil || note.T == 0 || note.Episode == "" {
			r.t.Fatalf("the journal has %q: %v", line, err)
		}
		notes = append(notes, strings.TrimSpace(note.Event+" "+note.State+" "+note.Reason))
	}
	return notes
}

func appendLine(t testing.TB, path, line string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(before, line+"\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
}
