// Package dotfile reads and replaces a user's files without ever leaving one damaged.
package dotfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	maxSize  = 4 << 20
	maxLinks = 40
)

// ErrNotText is why Read refuses a file that aw would never write to.
var ErrNotText = errors.New("it is not a text file")

// File is a text file as it was when it was read. It need not exist.
type File struct {
	// Real is where its path leads, behind all symbolic links.
	Real string
	Text string
	info fs.FileInfo
}

// Exists reports whether there was a file.
func (f File) Exists() bool { return f.info != nil }

// Read follows symbolic links, dangling ones too, and refuses what is not a text file.
func Read(path string) (File, error) {
	resolved, err := resolve(path, 0)
	if err != nil {
		return File{}, cause(err)
	}
	info, err := os.Stat(resolved)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return File{Real: resolved}, nil
	case err != nil:
		return File{}, cause(err)
	case !info.Mode().IsRegular():
		return File{}, fmt.Errorf("%w but a folder or a device; move it away", ErrNotText)
	case info.Size() > maxSize:
		return File{}, fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)
	}
	content, err := os.ReadFile(resolved)
	if err != nil {
		return File{}, cause(err)
	}
	text := string(content)
	if strings.Contains(text, "\x00") {
		return File{}, fmt.Errorf("%w that aw can edit, and may be UTF-16; save it as UTF-8", ErrNotText)
	}
	return File{Real: resolved, Text: text, info: info}, nil
}

// resolve is filepath.EvalSymlinks for a path whose end may be missing.
func resolve(path string, links int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	if links > maxLinks {
		return "", syscall.ELOOP
	}
	// Split, unlike Dir, leaves a ".." to be resolved after the link before it.
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	if dir == "" {
		return "", err
	}
	if dir, err = resolve(dir, links); err != nil {
		return "", err
	}
	resolved = filepath.Join(dir, name)
	target, err := os.Readlink(resolved)
	if err != nil {
		return resolved, nil
	}
	if !filepath.IsAbs(target) {
		target = dir + "/" + target
	}
	return resolve(target, links+1)
}

// Writable says why the file must be left alone, if it must. Root, too, respects a read-only mode.
func (f File) Writable() error {
	if f.Exists() {
		if isReadOnly(f.Real, f.info) {
			return errors.New("it is read-only")
		}
		if f.info.Sys().(*syscall.Stat_t).Nlink > 1 {
			return errors.New("it has other hard links, which replacing it would cut off")
		}
	}
	dir := filepath.Dir(f.Real)
	if missing := missingDirs(dir); len(missing) > 0 {
		dir = filepath.Dir(missing[0])
	}
	if info, err := os.Stat(dir); err != nil || isReadOnly(dir, info) {
		return errors.New("its folder is read-only")
	}
	return nil
}

func isReadOnly(path string, info fs.FileInfo) bool {
	return info.Mode().Perm()&0o222 == 0 || unix.Access(path, unix.W_OK) != nil
}

// missingDirs lists the folders that must be made for dir to exist, the outermost first.
func missingDirs(dir string) []string {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return nil
	}
	return append(missingDirs(filepath.Dir(dir)), dir)
}

// cause strips the operation and the path from an error, for a message that names the file itself.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
