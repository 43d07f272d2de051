package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aw/gen"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

type genWezTermCmd struct{}

func (genWezTermCmd) Help() string {
	return `Appended to a config, it adds a short block that loads ~/.local/share/aw/wezterm.lua, and writes that file.
Run it again after changing aw's options. Where appending cannot work, it appends nothing: use aw install wezterm.
To a pipe or a new file of another name, it prints the Lua module itself.

Examples:

	aw gen wezterm >> ~/.wezterm.lua
	aw gen wezterm > ~/.config/wezterm/aw.lua   # then: return require('aw').apply(config)`
}

func (genWezTermCmd) Run() error {
	// Without a home there is no config to recognise, and the module can still be printed.
	home, _ := os.UserHomeDir()
	path := redirectedConfig(home)
	if path == "" {
		return printHostGlue(gen.WezTerm)
	}
	if stdoutIs(os.Stderr.Stat()) {
		// After 2>&1, any message would land in the config.
		null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
		if err != nil {
			return exitError{code: exitFailure}
		}
		os.Stderr = null
	}
	return appendToWezTermConfig(path, home)
}

// redirectedConfig returns the path of the standard output if that is a WezTerm config:
// a file that WezTerm looks for, or other Lua that is being appended to.
func redirectedConfig(home string) string {
	info, err := os.Stdout.Stat()
	if err != nil || !info.Mode().IsRegular() || home == "" {
		return ""
	}
	files := gen.WezTermConfigFiles(home, os.Getenv)
	if i := slices.IndexFunc(files, func(file string) bool { return stdoutIs(os.Stat(file)) }); i >= 0 {
		return files[i]
	}
	if path, err := pathOf(os.Stdout); err == nil && strings.HasSuffix(path, ".lua") && stdoutAppends() {
		if info.Size() > 0 || filepath.Base(path) == ".wezterm.lua" {
			return path
		}
	}
	return ""
}

func stdoutIs(file os.FileInfo, err error) bool {
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(file, stdout)
}

func stdoutAppends() bool {
	flags, err := unix.FcntlInt(os.Stdout.Fd(), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_APPEND != 0
}

func appendToWezTermConfig(path, home string) error {
	config, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, hidden, err := gen.WezTermAppend(string(config), home, os.Getenv)
	if err != nil {
		return fmt.Errorf("nothing was appended to %s: %w\nRun this instead: aw install wezterm", path, err)
	}
	// The block goes first: it is harmless without the module, while a file left empty hides the user's config.
	if err := appendWhole(path, text, int64(len(config))); err != nil {
		return err
	}
	if err := saveWezTermModule(gen.WezTermModuleFile(home)); err != nil {
		return fmt.Errorf("%s shows no states until its module can be written: %w", path, err)
	}
	fmt.Fprintln(os.Stderr, "aw:", wezTermOutcome(path, len(config) == 0, text, hidden))
	if used := configInUse(home); used != "" && used != hidden && !stdoutIs(os.Stat(used)) {
		warn(fmt.Errorf("WezTerm reads %s, not this file; to add aw there: aw install wezterm", used))
	}
	return nil
}

func configInUse(home string) string {
	for _, file := range gen.WezTermConfigFiles(home, os.Getenv) {
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return ""
}

// appendWhole leaves no half block behind on a full disk.
func appendWhole(path, text string, size int64) error {
	if _, err := os.Stdout.Seek(size, io.SeekStart); err != nil {
		return err
	}
	if _, err := os.Stdout.WriteString(text); err != nil {
		_ = os.Truncate(path, size)
		return fmt.Errorf("nothing was appended to %s: %w", path, err)
	}
	return nil
}

func saveWezTermModule(path string) error {
	module, err := gen.WezTerm(hostOptions())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(module), 0o644)
}

func wezTermOutcome(path string, wasEmpty bool, text, hidden string) string {
	switch {
	case text == "":
		return path + " already loads aw; its module is now up to date."
	case !wasEmpty:
		return "added to " + path + ". WezTerm reloads it by itself."
	}
	outcome := "wrote a new " + path + ". Restart WezTerm."
	if hidden != "" {
		outcome += "\nIt loads " + hidden + ", which WezTerm would now pass over: keep your settings there."
	}
	if !stdoutAppends() {
		outcome += "\nThe shell's > has emptied the file if it held anything; >> keeps it."
	}
	return outcome
}
