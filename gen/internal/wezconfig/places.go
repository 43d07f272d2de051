// Package wezconfig reads a user's WezTerm config, and adds or removes the lines that load aw's module.
package wezconfig

import (
	"os"
	"path/filepath"
)

// User is the home folder and the variables that decide where WezTerm looks for its files.
type User struct {
	Home   string
	Getenv func(string) string
}

// ModuleFile is where aw's lines in a config look for the module.
// No variable moves it, because a terminal started from a desktop lacks those that a shell sets.
func (u User) ModuleFile() string {
	return filepath.Join(u.Home, ".local", "share", "aw", "wezterm.lua")
}

// ConfigFiles lists where WezTerm looks for its config. It reads the first that exists.
func (u User) ConfigFiles() []string {
	var files []string
	if file := u.Getenv("WEZTERM_CONFIG_FILE"); file != "" {
		files = append(files, file)
	}
	files = append(files, filepath.Join(u.Home, ".wezterm.lua"))
	return append(files, u.xdgFiles()...)
}

func (u User) xdgFiles() []string {
	first := u.Getenv("XDG_CONFIG_HOME")
	if first == "" {
		first = filepath.Join(u.Home, ".config")
	}
	var files []string
	for _, root := range append([]string{first}, filepath.SplitList(u.Getenv("XDG_CONFIG_DIRS"))...) {
		files = append(files, filepath.Join(root, "wezterm", "wezterm.lua"))
	}
	return files
}

// moduleDirs lists where a config's require looks.
func (u User) moduleDirs() []string {
	dirs := []string{filepath.Join(u.Home, ".wezterm")}
	for _, file := range u.xdgFiles() {
		dirs = append(dirs, filepath.Dir(file))
	}
	return dirs
}

func (u User) configInUse() string {
	for _, file := range u.ConfigFiles() {
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return ""
}
