// Package config reads aw's one optional TOML file.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"aw/emit"
	"aw/gen"
	"aw/wrap"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSize = 256 << 10

// Config holds every option.
type Config struct {
	Host  gen.HostOptions
	Shell gen.ShellOptions
	Wrap  wrap.Options
	// Hosts has the command that gets to each other machine.
	Hosts map[string][]string
}

// document is the shape of the file.
type document struct {
	gen.HostOptions
	Shell     gen.ShellOptions       `toml:"shell"`
	Wrap      wrapTable              `toml:"wrap"`
	Terminals emit.TerminalOverrides `toml:"terminals"`
	Hosts     hostsTable             `toml:"hosts"`
}

type wrapTable struct {
	wrap.Options
	ShowState bool   `toml:"show_state"`
	Terminal  string `toml:"terminal"`
}

func defaults() document {
	return document{HostOptions: gen.DefaultHostOptions(), Shell: gen.DefaultShellOptions(), Wrap: wrapTable{Options: wrap.DefaultOptions(), ShowState: true}}
}

func (d document) check() error {
	return cmp.Or(d.Check(), d.Shell.Check(), d.Wrap.Check(), d.Hosts.check(), emit.ReaderOptions{Terminal: d.Wrap.Terminal, Overrides: d.Terminals}.Check())
}

// reader is nil if the wrapper is not to show the state itself.
func (d document) reader() *emit.ReaderOptions {
	if !d.Wrap.ShowState {
		return nil
	}
	options := d.ReaderOptions()
	options.Terminal, options.Overrides = d.Wrap.Terminal, d.Terminals
	return &options
}

// Dir is the folder of the config file and the rule files, or "" for a user with no home.
func Dir() string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "aw")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".config", "aw")
}

// Path names the config file, which need not exist.
func Path() string { return inDir("config.toml") }

// RulesDir is the folder of the user's rule files.
func RulesDir() string { return inDir("rules") }

func inDir(name string) string {
	if dir := Dir(); dir != "" {
		return filepath.Join(dir, name)
	}
	return ""
}

// Load always returns a usable Config. Its error is of the type Problems: a bad key keeps its
// default while the others apply, and a file that is not TOML counts as empty.
func Load() (Config, error) {
	doc, problems := load(Path())
	doc.Wrap.RulesDir, doc.Wrap.Reader = RulesDir(), doc.reader()
	config := Config{Host: doc.HostOptions, Shell: doc.Shell, Wrap: doc.Wrap.Options, Hosts: doc.Hosts}
	if len(problems) > 0 {
		return config, problems
	}
	return config, nil
}

func load(path string) (document, Problems) {
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return defaults(), nil
	}
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return defaults(), Problems{{File: path, Message: err.Error() + wholeFileIgnored}}
	}
	doc, problems := parse(text)
	for i := range problems {
		problems[i].File = path
	}
	return doc, problems
}

func readText(path string) ([]byte, error) {
	// Without O_NONBLOCK a FIFO in the file's place would hang every new shell.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	if len(text) > maxSize {
		return nil, fmt.Errorf("larger than the limit of %d KiB", maxSize>>10)
	}
	return text, err
}
