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

	"golang.org/x/sys/unix"
)

// session is the wrapper's end of the leader (see leader.go).
type session struct {
	leader, agent int
	orders        int
	// reports brings each stop of the agent, then its end.
	reports chan syscall.WaitStatus
	// gone is closed when the leader has exited.
	gone chan struct{}
}

func startSession(program Program, env []string, slave int, answered bool) (*session, error) {
	ordersIn, orders, err := pipe()
	if err != nil {
		return nil, err
	}
	reports, reportsOut, err := pipe()
	if err != nil {
		return nil, err
	}
	s := &session{orders: orders, reports: make(chan syscall.WaitStatus, 1), gone: make(chan struct{})}
	inherited, err := inheritedFDs()
	if err == nil {
		s.leader, err = startLeader(program, env, agentFiles(inherited, slave), answered, ordersIn, reportsOut)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start aw's second process: %w", err)
	}
	closeAll(append(inherited, ordersIn, reportsOut, slave))
	if s.agent, err = readStart(reports); err != nil {
		s.reap()
		return nil, StartError{program.argv[0], err}
	}
	_ = unix.SetNonblock(orders, true)
	go s.listen(reports)
	return s, nil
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

func (s *session) listen(reports int) {
	// On Go's poller, waiting takes no thread.
	_ = unix.SetNonblock(reports, true)
	file := os.NewFile(uintptr(reports), "reports")
	defer file.Close()
	ended := false
	for status := uint32(0); binary.Read(file, binary.NativeEndian, &status) == nil; {
		ended = !stopped(syscall.WaitStatus(status))
		s.reports <- syscall.WaitStatus(status)
	}
	if status := s.reap(); !ended {
		s.reports <- status // the leader was killed, which hangs the agent up
	}
}

// stopped is WaitStatus.Stopped, which on macOS is false for SIGSTOP.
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
		if _, err = syscall.Wait4(pid, &status, options, nil); !busy(err) {
			return status, err
		}
	}
}

// readStart returns the agent's pid from the first report.
func readStart(reports int) (int, error) {
	var word [4]byte
	n, err := unix.Read(reports, word[:])
	for busy(err) {
		n, err = unix.Read(reports, word[:])
	}
	pid := int(int32(binary.NativeEndian.Uint32(word[:])))
	switch {
	case n != len(word):
		return 0, errors.New("aw's second process ended too early")
	case pid <= 0:
		return 0, syscall.Errno(-pid)
	}
	return pid, nil
}

func (s *session) order(kind byte) {
	_ = unix.Kill(s.leader, unix.SIGCONT) // in case it was stopped together with the wrapper
	_ = writeAll(s.orders, []byte{kind, '\n'})
}

// bequeath tells the leader what to write if aw is killed. It never blocks, and may fail.
// A will is shorter than PIPE_BUF, so it arrives whole or not at all.
func (s *session) bequeath(will []byte) bool {
	_, err := unix.Write(s.orders, slices.Concat([]byte{orderWill}, will, []byte{'\n'}))
	return !busy(err)
}

func (s *session) signalJob(sig syscall.Signal) {
	_ = unix.Kill(-s.agent, sig)
}
