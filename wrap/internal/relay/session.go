package relay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// session is the wrapper's connection to the leader, which leader.go describes.
type session struct {
	leader, agent int
	orders        int
	reports       *os.File
	// handedOn are the wrapper's copies of the descriptors that the agent gets.
	handedOn []int
	// statuses receives a wait status each time the agent stops, and one when it ends.
	statuses chan syscall.WaitStatus
	// gone is closed when the leader has exited.
	gone chan struct{}
}

// leaderTimeout bounds the wait for a leader that hangs, as one does that fills the PTY with a crash report.
const leaderTimeout = 10 * time.Second

// startSession starts the leader. Follow it with awaitLeader and startAgent, and with cancel if either fails.
func startSession(program Program, env []string, slave int, answered bool) (*session, error) {
	ordersIn, orders, err := pipe()
	if err != nil {
		return nil, err
	}
	reports, reportsOut, err := pipe()
	if err != nil {
		return nil, err
	}
	_ = unix.SetNonblock(orders, true)
	_ = unix.SetNonblock(reports, true) // This puts it on Go's poller, where waiting takes no thread.
	inherited := inheritedFDs()
	s := &session{
		orders: orders, reports: os.NewFile(uintptr(reports), "reports"), handedOn: inherited,
		statuses: make(chan syscall.WaitStatus, 1), gone: make(chan struct{}),
	}
	s.leader, err = startLeader(program, env, agentFiles(inherited, slave), answered, ordersIn, reportsOut)
	closeAll(ordersIn, reportsOut)
	return s, err
}

func startLeader(program Program, env []string, files []uintptr, answered bool, orders, reports int) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	argv := []string{leaderName, strconv.Itoa(len(files)), strconv.FormatBool(answered), os.Getenv(procsVariable), program.path}
	return syscall.ForkExec(self, append(argv, program.argv...), &syscall.ProcAttr{
		Env:   withVariables(os.Environ(), slices.Concat(env, []string{procsVariable + "=1"})),
		Files: append(files, uintptr(orders), uintptr(reports), stdout),
		Sys:   &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: stdin},
	})
}

// withVariables adds NAME=VALUE pairs to an environment, in place of any of the same name.
func withVariables(env, pairs []string) []string {
	for _, pair := range pairs {
		name, _, _ := strings.Cut(pair, "=")
		env = append(slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), pair)
	}
	return env
}

// awaitLeader returns once the leader is ready to start the agent.
func (s *session) awaitLeader() error {
	_ = s.reports.SetReadDeadline(time.Now().Add(leaderTimeout))
	if _, err := s.readReport(); err != nil {
		return err
	}
	_ = s.reports.SetReadDeadline(time.Time{})
	return nil
}

// startAgent returns a StartError only if the program could not have run without aw either.
func (s *session) startAgent(name string) error {
	s.order(orderStart)
	pid, err := s.readReport()
	switch errno := syscall.Errno(-pid); {
	case err != nil:
		return err
	case pid > 0:
	case slices.Contains([]syscall.Errno{unix.EAGAIN, unix.ENOMEM, unix.EMFILE, unix.ENFILE, unix.E2BIG}, errno):
		return fmt.Errorf("cannot start the command beside aw: %w", errno)
	default:
		return StartError{name, errno}
	}
	s.agent = int(pid)
	// Whoever reads from one of these must see its end as soon as the agent closes it.
	closeAll(s.handedOn...)
	go s.passStatusesOn()
	return nil
}

// cancel ends a leader that has no agent. It reaps it too, or the program that replaces aw would have a stray child.
func (s *session) cancel() {
	_ = unix.Kill(s.leader, unix.SIGKILL)
	s.reap()
}

func (s *session) readReport() (word int32, err error) {
	if binary.Read(s.reports, binary.NativeEndian, &word) != nil {
		return 0, errors.New("aw's second process does not answer")
	}
	return word, nil
}

func (s *session) passStatusesOn() {
	ended := false
	for word, err := s.readReport(); err == nil; word, err = s.readReport() {
		status := syscall.WaitStatus(word)
		ended = !stopped(status)
		s.statuses <- status
	}
	if status := s.reap(); !ended {
		s.statuses <- status // The leader was killed, which hangs the agent up.
	}
}

// stopped replaces WaitStatus.Stopped, which on macOS is false for SIGSTOP.
func stopped(status syscall.WaitStatus) bool {
	return !status.Exited() && !status.Signaled()
}

func (s *session) reap() syscall.WaitStatus {
	defer close(s.gone)
	status, _ := wait(s.leader, 0)
	return status
}

func wait(pid, options int) (status syscall.WaitStatus, err error) {
	for {
		if _, err = syscall.Wait4(pid, &status, options, nil); !retryable(err) {
			return status, err
		}
	}
}

func (s *session) order(kind byte) {
	_ = unix.Kill(s.leader, unix.SIGCONT) // It may have been stopped together with the wrapper.
	_ = writeAll(s.orders, []byte{kind, '\n'})
}

// setUndo tells the leader what to write to the terminal if aw is killed. It never blocks, and so may fail.
// The line is shorter than PIPE_BUF, so it arrives whole or not at all.
func (s *session) setUndo(sequences []byte) bool {
	_, err := unix.Write(s.orders, slices.Concat([]byte{orderSetUndo}, sequences, []byte{'\n'}))
	return !retryable(err)
}

func (s *session) signalJob(sig syscall.Signal) {
	_ = unix.Kill(-s.agent, sig)
}
