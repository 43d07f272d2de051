package tmux

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"aw/emit/internal/tty"
)

const (
	// leastRest is the least time between two updates of a publisher, in which a burst gathers.
	leastRest = 20 * time.Millisecond
	// promptFirst is how long a shell's ringer leaves tmux alone. A quick command is over by then, and its prompt has been drawn.
	promptFirst = 30 * time.Millisecond
	// startLimit is how long a ringer waits for the publisher that it has asked for.
	startLimit = 200 * time.Millisecond
	// A retrier pauses for a quarter of the time that it has been trying, within these bounds.
	shortestRetry, longestRetry = 100 * time.Millisecond, 30 * time.Second
)

var errNoProgram = errors.New("aw's own program cannot be found")

// handle has a letter of tmux's own applied. A job posts it, so that it is not lost if tmux cannot be reached now.
func (s *Server) handle(l letter) error {
	if s.isJob() {
		if box := s.openInbox(); box != "" {
			if stub, err := box.post(l); err == nil {
				stub.close()
				return s.publish(box)
			}
		}
	}
	return s.update(func(u *update) error { u.apply(l); return nil })
}

// publish runs updates until the inbox is empty, unless another process is doing so.
// It leaves a failure to a retrier, because tmux may be waiting for this job to end before it exits.
func (s *Server) publish(box inbox) (err error) {
	work := func() {
		for err == nil && box.hasMail() {
			start := time.Now()
			if err = s.update(nil); err == nil {
				time.Sleep(min(max(time.Since(start), leastRest), time.Second))
			}
		}
		box.removeBells()
	}
	// A producer that saw the role filled has not rung, so the inbox is looked at once more after it is given up.
	for err == nil && box.needsPublisher() && box.fill(publisher, work) {
	}
	if err != nil && !box.isFilled(retrier) {
		_ = s.startDetached("retry")
	}
	return err
}

// bells lists the files that shells make when they ring, each named by its address. A shell does not ring while its bell is there.
func (b inbox) bells() (paths []string) {
	entries, _ := os.ReadDir(string(b))
	for _, entry := range entries {
		if number(entry.Name()) > 0 && entry.Type().IsRegular() {
			paths = append(paths, b.path(entry.Name()))
		}
	}
	return paths
}

func (b inbox) removeBells() {
	for _, path := range b.bells() {
		_ = os.Remove(path)
	}
}

func (b inbox) needsPublisher() bool { return b != "" && (len(b.bells()) > 0 || b.hasMail()) }

// alert sees to it that a publisher comes for the letters in the inbox. It does not wait.
func (s *Server) alert(box inbox) error {
	if box.isFilled(publisher) || box.isFilled(ringer) {
		return nil
	}
	return s.startDetached("ring")
}

// startDetached runs `aw tmux-hook EVENT` in a session of its own, where it outlives this process and Ctrl-Z cannot stop it.
func (s *Server) startDetached(event string) error {
	program := ownProgram()
	if program == "" {
		return errNoProgram
	}
	cmd := exec.Command(program, "tmux-hook", event)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), "TMUX="+s.variable()), &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}

// ring asks tmux for a publisher, and then sees that one has come. A shell starts it as it is, so it detaches itself.
func (s *Server) ring() {
	signal.Ignore(syscall.SIGHUP)
	_, _ = syscall.Setsid()
	box := s.findInbox()
	if len(box.bells()) > 0 {
		time.Sleep(promptFirst)
	}
	s.ringOnce(box)
	s.retry()
}

// ringOnce has tmux start the publisher, so that it runs with the server's environment and limits and not with some producer's.
func (s *Server) ringOnce(box inbox) {
	isAnswered := func() bool { return !box.needsPublisher() || box.isFilled(publisher) }
	if isAnswered() {
		return
	}
	box.fill(ringer, func() {
		program := strings.ReplaceAll(Quote(ownProgram()), "#", "##") // run-shell expands formats.
		if _, err := s.Run("run-shell", "-b", program+" tmux-hook sync"+silently); err != nil {
			return
		}
		for start := time.Now(); !isAnswered() && time.Since(start) < startLimit; {
			time.Sleep(4 * time.Millisecond)
		}
	})
}

// retry rings until the inbox is empty. If the server goes first, it clears the tabs.
func (s *Server) retry() {
	box := s.findInbox()
	work := func() {
		for start := time.Now(); box.needsPublisher(); s.ringOnce(box) {
			time.Sleep(min(max(time.Since(start)/4, shortestRetry), longestRetry))
			if tty.Exited(s.pid) {
				_ = s.update(nil)
				s.sweepInboxes()
				return
			}
			if box.isFilled(publisher) {
				start = time.Now()
			}
		}
	}
	for box.needsPublisher() && box.fill(retrier, work) && !tty.Exited(s.pid) {
	}
}
