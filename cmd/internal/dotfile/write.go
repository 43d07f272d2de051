package dotfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const maxAttributes = 64 << 10

var errChanged = errors.New("another program changed it meanwhile; try again")

// tempPath is fixed, so that the next run clears away what a killed one left. The Store's lock guards it.
func tempPath(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".aw-tmp")
}

// replace swaps in the new text with one rename, unless the file has changed since it was read.
func (f File) replace(text string) error {
	if err := makeDirs(filepath.Dir(f.Real), 0o755); err != nil {
		return cause(err)
	}
	mode := fs.FileMode(0o644)
	if f.Exists() {
		mode = 0o600 // Until it has the old file's.
	}
	return writeAtomically(f.Real, text, mode, func(temp *os.File) error {
		if f.Exists() {
			if err := f.copyMetadata(temp); err != nil {
				return err
			}
		}
		return f.unchanged()
	})
}

func (f File) remove() error {
	if err := f.unchanged(); err != nil {
		return err
	}
	return cause(os.Remove(f.Real))
}

func (f File) unchanged() error {
	now, err := Read(f.Real)
	if err == nil && (now.Text != f.Text || now.Exists() != f.Exists()) {
		return errChanged
	}
	return err
}

func writeAtomically(path, text string, mode fs.FileMode, beforeRename func(*os.File) error) error {
	_ = os.Remove(tempPath(path))
	temp, err := os.OpenFile(tempPath(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cause(err)
	}
	defer os.Remove(temp.Name())
	giveToFolderOwner(temp.Name())
	_, err = temp.WriteString(text)
	if err = cmp.Or(err, temp.Sync(), beforeRename(temp), temp.Close()); err != nil {
		return err
	}
	return cause(os.Rename(temp.Name(), path))
}

func (f File) copyMetadata(temp *os.File) error {
	stat := f.info.Sys().(*syscall.Stat_t)
	if err := temp.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
		return fmt.Errorf("its owner cannot be kept (%w)", cause(err))
	}
	// On Linux these hold the ACL and the SELinux label. Many file systems have none.
	names, value := make([]byte, maxAttributes), make([]byte, maxAttributes)
	if size, err := unix.Listxattr(f.Real, names); err == nil {
		for name := range strings.SplitSeq(string(names[:size]), "\x00") {
			if size, err := unix.Getxattr(f.Real, name, value); err == nil {
				_ = unix.Fsetxattr(int(temp.Fd()), name, value[:size], 0)
			}
		}
	}
	return cause(temp.Chmod(f.info.Mode()))
}

// giveToFolderOwner gives what root makes to the owner of its folder: sudo often keeps the user's HOME.
func giveToFolderOwner(path string) {
	if os.Geteuid() != 0 {
		return
	}
	if dir, err := os.Stat(filepath.Dir(path)); err == nil {
		stat := dir.Sys().(*syscall.Stat_t)
		_ = os.Lchown(path, int(stat.Uid), int(stat.Gid))
	}
}

func makeDirs(dir string, mode fs.FileMode) error {
	for _, missing := range missingDirs(dir) {
		if err := os.Mkdir(missing, mode); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		giveToFolderOwner(missing)
	}
	return nil
}
