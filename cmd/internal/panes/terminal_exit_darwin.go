package panes

import "golang.org/x/sys/unix"

// openExit returns a descriptor that becomes readable when the process ends.
func openExit(pid int) (int, error) {
	queue, err := unix.Kqueue()
	if err != nil {
		return -1, err
	}
	exit := unix.Kevent_t{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT}
	if _, err := unix.Kevent(queue, []unix.Kevent_t{exit}, nil, nil); err != nil {
		unix.Close(queue)
		return -1, err
	}
	return queue, nil
}
