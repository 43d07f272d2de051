package panes

import (
	"context"
	"os"

	"golang.org/x/sys/unix"
)

// awaitExit returns when a process that is not our child has ended, when ctx has, or at once if the system cannot tell.
func awaitExit(ctx context.Context, pid int) {
	exit, err := openExit(pid)
	if err != nil {
		return
	}
	defer unix.Close(exit)
	cancelled, cancel, err := os.Pipe()
	if err != nil {
		return
	}
	defer cancelled.Close()
	defer cancel.Close()
	defer context.AfterFunc(ctx, func() { cancel.Close() })()
	waits := []unix.PollFd{{Fd: int32(exit), Events: unix.POLLIN}, {Fd: int32(cancelled.Fd()), Events: unix.POLLIN}}
	for err = unix.EINTR; err == unix.EINTR; {
		_, err = unix.Poll(waits, -1)
	}
}

// isZombie says that a process has ended, and that its parent has not yet noticed.
func isZombie(pid int) bool {
	exit, err := openExit(pid)
	if err != nil {
		return err == unix.ESRCH
	}
	defer unix.Close(exit)
	wait := []unix.PollFd{{Fd: int32(exit), Events: unix.POLLIN}}
	_, _ = unix.Poll(wait, 0)
	return wait[0].Revents&unix.POLLIN != 0
}
