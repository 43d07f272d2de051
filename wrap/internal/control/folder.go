// Package control is the wrappers' private sockets: where they are, and how a request and its replies travel.
package control

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// A socket's path holds 104 bytes on macOS, of which its name takes some.
const maxFolder = 75

// Folder is where this user's wrappers listen.
func Folder() string {
	if base := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(base) && len(base) <= maxFolder {
		return filepath.Join(base, "aw")
	}
	return "/tmp/aw-" + strconv.Itoa(os.Getuid())
}

// MakeFolder creates the folder if need be, and returns it if nobody else can enter it.
func MakeFolder() (string, error) {
	dir := Folder()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("%w; set XDG_RUNTIME_DIR to a folder of your own", err)
	}
	return dir, checkPrivate(dir)
}

func checkPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || !info.IsDir() || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of yours; remove it, or set XDG_RUNTIME_DIR to one that is", dir)
	}
	if info.Mode().Perm()&0o077 != 0 {
		return os.Chmod(dir, info.Mode().Perm()&0o700)
	}
	return nil
}

// Sockets lists the wrappers' sockets, dead ones among them.
func Sockets() ([]string, error) {
	dir := Folder()
	if err := checkPrivate(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".sock" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}
