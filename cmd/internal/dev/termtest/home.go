package termtest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// Home is an empty home folder, and an environment that holds nothing of the real user's.
type Home struct {
	t   testing.TB
	Dir string
	// Env has aw first on its PATH. A later entry overrides an earlier one.
	Env []string
}

// NewHome makes a home that is removed when the test ends.
func NewHome(t testing.TB) *Home {
	t.Helper()
	// t.TempDir can be too long for the path of a Unix socket.
	dir, err := os.MkdirTemp("/tmp", "aw")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		t.Fatal(err)
	}
	return &Home{t: t, Dir: dir, Env: []string{
		"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "TMUX_TMPDIR=" + dir, "TERM=xterm-256color", "LANG=" + Locale(),
		"SHELL=/bin/sh", "PATH=" + filepath.Dir(AW()) + ":" + os.Getenv("PATH"),
		"BASH_SILENCE_DEPRECATION_WARNING=1", // Apple's bash would greet each test with an advert for zsh.
	}}
}

// Locale names a UTF-8 locale that every installation of this system has.
func Locale() string {
	if runtime.GOOS == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}

// Path names a file of this home.
func (h *Home) Path(name string) string { return filepath.Join(h.Dir, name) }

// Write creates a file and its folders, executable if it starts with #!, and returns its path.
func (h *Home) Write(name, text string) string {
	h.t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	path := h.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		h.t.Fatal(err)
	}
	// A parallel test's fork would inherit the open file, and running it would fail with ETXTBSY.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		h.t.Fatal(err)
	}
	return path
}

// Read returns a file's text, or "" while it does not exist.
func (h *Home) Read(name string) string {
	text, _ := os.ReadFile(h.Path(name))
	return string(text)
}

// Command prepares a program to run in this home. The name "aw" means the binary under test.
func (h *Home) Command(argv ...string) *exec.Cmd {
	program := argv[0]
	if program == "aw" {
		program = AW()
	}
	cmd := exec.Command(program, argv[1:]...)
	cmd.Dir, cmd.Env = h.Dir, h.Env
	return cmd
}

// Result is what a finished program left.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Run runs a program to its end, on pipes.
func (h *Home) Run(argv ...string) Result {
	h.t.Helper()
	return h.RunWithInput("", argv...)
}

// RunWithInput is Run with text on the standard input.
func (h *Home) RunWithInput(input string, argv ...string) Result {
	h.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := h.Command(argv...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		h.t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
