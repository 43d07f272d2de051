package wezconfig

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// AppendTo adds aw to the config that a shell has redirected output to, and saves the module.
// The report tells the user what was done. If out is no config, nothing happens and the report is "".
func (u User) AppendTo(out *os.File, module string) (report string, err error) {
	path := u.configAt(out)
	if path == "" {
		return "", nil
	}
	config, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, hidden, err := u.Append(string(config))
	if err != nil {
		return "", fmt.Errorf("nothing was appended to %s: %w\nRun this instead: aw install wezterm", path, err)
	}
	// The block goes first: it is harmless without the module, while a file left empty hides the user's config.
	if err := appendWhole(out, text, int64(len(config))); err != nil {
		return "", fmt.Errorf("nothing was appended to %s: %w", path, err)
	}
	if err := u.saveModule(module); err != nil {
		return "", fmt.Errorf("%s shows no states until its module can be written: %w", path, err)
	}
	switch {
	case text == "":
		report = path + " already loads aw; its module is now up to date."
	case len(config) > 0:
		report = "added to " + path + ". WezTerm reloads it by itself."
	default:
		report = "wrote a new " + path + ". Restart WezTerm."
	}
	if hidden != "" {
		report += "\nIt loads " + hidden + ", which WezTerm would now pass over: keep your settings there."
	}
	if len(config) == 0 && !appends(out) {
		report += "\nThe shell's > has emptied the file if it held anything; >> keeps it."
	}
	if used := u.configInUse(); used != "" && used != hidden && !isFile(out, used) {
		report += "\nWezTerm reads " + used + ", not this file; to add aw there: aw install wezterm"
	}
	return report, nil
}

// configAt returns the path of out if it is a file that WezTerm looks for, or other Lua that is being appended to.
func (u User) configAt(out *os.File) string {
	info, err := out.Stat()
	if err != nil || !info.Mode().IsRegular() || u.Home == "" {
		return ""
	}
	files := u.ConfigFiles()
	if i := slices.IndexFunc(files, func(file string) bool { return isFile(out, file) }); i >= 0 {
		return files[i]
	}
	if path, err := pathOf(out); err == nil && strings.HasSuffix(path, ".lua") && appends(out) {
		if info.Size() > 0 || filepath.Base(path) == ".wezterm.lua" {
			return path
		}
	}
	return ""
}

func isFile(open *os.File, path string) bool {
	opened, openErr := open.Stat()
	named, err := os.Stat(path)
	return openErr == nil && err == nil && os.SameFile(opened, named)
}

func appends(out *os.File) bool {
	flags, err := unix.FcntlInt(out.Fd(), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_APPEND != 0
}

// appendWhole leaves no half block behind on a full disk.
func appendWhole(out *os.File, text string, size int64) error {
	if _, err := out.Seek(size, io.SeekStart); err != nil {
		return err
	}
	_, err := out.WriteString(text)
	if err != nil {
		_ = out.Truncate(size)
	}
	return err
}

func (u User) saveModule(module string) error {
	if err := os.MkdirAll(filepath.Dir(u.ModuleFile()), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(u.ModuleFile(), []byte(module), 0o644)
}
