package setup

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"aw/cmd/internal/config"
	"aw/cmd/internal/dotfile"
)

// Machine is the user's home and programs.
type Machine struct {
	home     string
	config   config.Config
	versions map[string]string
}

// NewMachine takes the config that the glue is to be made from.
func NewMachine(cfg config.Config) (*Machine, error) {
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return nil, errors.New("HOME is not set to a full path, so your files cannot be found")
	}
	return &Machine{home: filepath.Clean(home), config: cfg, versions: map[string]string{}}, nil
}

func (m *Machine) inHome(parts ...string) string {
	return filepath.Join(m.home, filepath.Join(parts...))
}

// dir is the folder that a variable names, or else the fallback.
func (m *Machine) dir(variable, fallback string) string {
	dir := os.Getenv(variable)
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		return m.inHome(rest)
	}
	if !filepath.IsAbs(dir) {
		return fallback
	}
	return filepath.Clean(dir)
}

func (m *Machine) inConfigHome(parts ...string) string {
	return filepath.Join(m.dir("XDG_CONFIG_HOME", m.inHome(".config")), filepath.Join(parts...))
}

func (m *Machine) stateDir() string {
	return filepath.Join(m.dir("XDG_STATE_HOME", m.inHome(".local", "state")), "aw")
}

// short writes a path as the user would.
func (m *Machine) short(path string) string {
	if rest, ok := strings.CutPrefix(path, m.home+"/"); ok {
		return "~/" + rest
	}
	return path
}

// Version asks a program for its version, once. It is "" if the program cannot tell.
func (m *Machine) Version(program string) string {
	if _, asked := m.versions[program]; !asked {
		m.versions[program] = VersionIn(Probe(program, "--version"))
	}
	return m.versions[program]
}

// has reports a program that is on the PATH, or that has left one of these files.
func has(program string, traces ...string) bool {
	_, err := exec.LookPath(program)
	return err == nil || slices.ContainsFunc(traces, exists)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// firstExisting falls back on the first path.
func firstExisting(paths ...string) string {
	return paths[max(0, slices.IndexFunc(paths, exists))]
}

// peek is a file's text, or "". A file that cannot be read is reported when it is to be changed.
func peek(path string) string {
	file, _ := dotfile.Read(path)
	return file.Text
}
