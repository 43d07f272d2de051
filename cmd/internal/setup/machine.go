package setup

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aw/cmd/internal/config"
	"aw/cmd/internal/dotfile"
	"aw/emit"
)

// widerPath is shell code that adds the folders in which aw and tmux are usually installed to the PATH.
// What a terminal from the macOS Dock starts without a shell has only the system's own folders there.
// The quotes matter: Gemini CLI puts the value in the place of $PATH before a shell reads the command.
const widerPath = `PATH="$PATH":~/.local/bin:~/bin:~/go/bin:/opt/homebrew/bin:/usr/local/bin`

// Machine is the user's home and programs.
type Machine struct {
	home, stateDir string
	config         config.Config
}

// NewMachine takes the config that the glue is to be made from.
func NewMachine(cfg config.Config) (*Machine, error) {
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return nil, errors.New("HOME is not set to a full path, so your files cannot be found")
	}
	stateDir, err := emit.StateDir()
	return &Machine{home: filepath.Clean(home), stateDir: stateDir, config: cfg}, err
}

func (m *Machine) inHome(parts ...string) string {
	return filepath.Join(m.home, filepath.Join(parts...))
}

// dir is the folder that a variable names, or else the fallback.
func (m *Machine) dir(variable, fallback string) string {
	if dir := m.expandHome(os.Getenv(variable)); filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	return fallback
}

func (m *Machine) expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return m.inHome(rest)
	}
	return path
}

func (m *Machine) inConfigHome(parts ...string) string {
	return filepath.Join(m.dir("XDG_CONFIG_HOME", m.inHome(".config")), filepath.Join(parts...))
}

// short writes a path as the user would.
func (m *Machine) short(path string) string {
	if rest, ok := strings.CutPrefix(path, m.home+"/"); ok {
		return "~/" + rest
	}
	return path
}

// processes lists the user's running programs of one name.
func (m *Machine) processes(name string) (pids []int) {
	for line := range strings.Lines(Probe("ps", "-x", "-ww", "-o", "pid=", "-o", "args=")) {
		id, command, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !startsProgram(strings.TrimSpace(command), name) {
			continue
		}
		// A program with another home has other configs. Only Linux tells, and elsewhere the file is missing.
		environment, err := os.ReadFile("/proc/" + id + "/environ")
		if err != nil || slices.Contains(strings.Split(string(environment), "\x00"), "HOME="+os.Getenv("HOME")) {
			pid, _ := strconv.Atoi(id)
			pids = append(pids, pid)
		}
	}
	return pids
}

// startsProgram reads a command line as ps prints it, where the path of a macOS app may have spaces.
// The helpers that a terminal starts as "NAME +something" or "NAME @" do not count.
func startsProgram(command, name string) bool {
	const folder = `\S*/|/(\S| [^/-])*\.app/Contents/MacOS/`
	return regexp.MustCompile(`^(` + folder + `)?` + regexp.QuoteMeta(name) + `($| [^+@])`).MatchString(command)
}

// hasProgram reports a program that is on the PATH, or that has left one of these files.
func hasProgram(program string, traces ...string) bool {
	_, err := exec.LookPath(program)
	return err == nil || slices.ContainsFunc(traces, exists)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// firstExisting returns the first path if none exists.
func firstExisting(paths ...string) string {
	return paths[max(0, slices.IndexFunc(paths, exists))]
}

// textOf is a file's text, or "". A file that cannot be read is reported when it is to be changed.
func textOf(path string) string {
	file, _ := dotfile.Read(path)
	return file.Text
}
