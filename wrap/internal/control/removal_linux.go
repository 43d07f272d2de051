package control

import (
	"errors"
	"os"
	"os/signal"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// awaitRemoval returns when a file of the socket's folder has been removed, which may be another wrapper's.
//
// It uses dnotify, which raises SIGIO. A user often has only 128 inotify instances, and agents and editors need them.
func awaitRemoval(socket, _ string) error {
	const dnDelete = 8
	dir, err := os.Open(filepath.Dir(socket))
	if err != nil {
		return err
	}
	defer dir.Close()
	removed := make(chan os.Signal, 1)
	signal.Notify(removed, unix.SIGIO)
	defer signal.Stop(removed)
	if _, err := unix.FcntlInt(dir.Fd(), unix.F_NOTIFY, dnDelete); err != nil {
		return errors.ErrUnsupported
	}
	if _, err := os.Lstat(socket); err == nil {
		<-removed
	}
	return nil
}
