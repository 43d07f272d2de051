package wezconfig

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pathOf finds where an open file lives.
func pathOf(file *os.File) (string, error) {
	var path [unix.PathMax]byte
	// unix.FcntlInt takes no pointer, so it would not keep the buffer in place.
	if _, _, errno := syscall.Syscall(syscall.SYS_FCNTL, file.Fd(), unix.F_GETPATH, uintptr(unsafe.Pointer(&path))); errno != 0 {
		return "", errno
	}
	return unix.ByteSliceToString(path[:]), nil
}
