package tty

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"
)

// AwaitExit returns nil once a process has ended. It fails when ctx ends.
func AwaitExit(ctx context.Context, pid int) error {
	queue, err := unix.Kqueue()
	if err != nil {
		return err
	}
	defer unix.Close(queue)
	events := []unix.Kevent_t{
		{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT},
		{Filter: unix.EVFILT_USER, Flags: unix.EV_ADD},
	}
	if _, err := unix.Kevent(queue, events, nil, nil); errors.Is(err, unix.ESRCH) {
		return nil
	} else if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() {
		_, _ = unix.Kevent(queue, []unix.Kevent_t{{Filter: unix.EVFILT_USER, Fflags: unix.NOTE_TRIGGER}}, nil, nil)
	})()
	for {
		if _, err := unix.Kevent(queue, nil, events, nil); err == nil {
			return ctx.Err()
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
