// Package selftest runs the real aw wrap through an agent's life, on a PTY of its own, and names the step that fails.
//
// aw plays every part itself, so nothing else has to be installed:
//
//	Run                              the terminal, and the user who types at it
//	└─ aw self-test shell            a shell with job control
//	   └─ aw wrap                    the wrapper under test
//	      └─ aw self-test agent      an agent
package selftest

import (
	"errors"
	"fmt"
	"strconv"
	"syscall"
	"time"

	"aw/emit"
)

// stepTimeout is long because only a step that fails waits for it, and the first that fails is the last.
const stepTimeout = 10 * time.Second

// Failure says at which step the wrapper failed, and what was seen.
type Failure struct {
	Step, Cause string
}

func (f *Failure) Error() string { return f.Step + ": " + f.Cause }

// Run tests the aw binary at a path, and returns nil or a *Failure. It reads none of the user's files or variables,
// and leaves nothing behind.
func Run(aw string) error {
	return run(aw, func(string) time.Duration { return stepTimeout })
}

func run(aw string, timeoutOf func(step string) time.Duration) error {
	t := trial{aw: aw}
	defer t.close()
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"start", t.start}, {"state", t.reportStates}, {"resize", t.resizeWindow},
		{"Ctrl-Z", t.suspend}, {"resume", t.resume}, {"exit", t.exit},
	} {
		t.deadline = time.Now().Add(timeoutOf(step.name))
		if err := step.run(); err != nil {
			return &Failure{step.name, err.Error() + t.otherText()}
		}
	}
	return nil
}

// trial is one run of the test.
type trial struct {
	terminal
	aw string
	// session is the id of the agent's session, and so the pid of the wrapper's second process.
	session int
}

func (t *trial) start() error {
	if err := t.open(t.aw, Verb, "shell", t.aw); err != nil {
		return err
	}
	session, err := t.await(agentStarted, "the agent did not start, or its output did not arrive")
	if err != nil {
		return err
	}
	if t.session, _ = strconv.Atoi(session); t.session == t.shell.Process.Pid {
		return errors.New("aw wrap ran the agent unwatched")
	}
	return t.expect(agentSize, firstSize.String(), "the agent's window has the wrong size")
}

// reportStates tries both ways in which a state reaches the wrapper: the agent's output, and the socket of hooks.
func (t *trial) reportStates() error {
	if err := t.press(keyReportInOutput); err != nil {
		return err
	}
	if err := t.awaitState(emit.Working, "the state that the agent printed was not announced"); err != nil {
		return err
	}
	if err := t.press(keyReportAsHook); err != nil {
		return err
	}
	if err := t.expect(agentSocket, fine, "hooks cannot reach the wrapper"); err != nil {
		return err
	}
	return t.awaitState(emit.Waiting, "the state that a hook reported was not announced")
}

func (t *trial) resizeWindow() error {
	if err := t.resize(secondSize); err != nil {
		return err
	}
	return t.expect(agentSize, secondSize.String(), "the window's new size did not reach the agent")
}

func (t *trial) suspend() error {
	if err := t.press(keySuspend); err != nil {
		return err
	}
	if _, err := t.await(jobStopped, "the wrapper did not stop, so the shell did not get the terminal back"); err != nil {
		return err
	}
	return t.checkTerminalIsRestored()
}

func (t *trial) resume() error {
	if err := errors.Join(t.resize(firstSize), t.send("fg\r")); err != nil {
		return err
	}
	if err := t.expect(agentResumed, firstSize.String(), "the agent did not go on at the window's new size after fg"); err != nil {
		return err
	}
	return t.until(func() bool { return t.state() != "" }, "no state was announced after fg")
}

func (t *trial) exit() error {
	if err := t.press(keyExit); err != nil {
		return err
	}
	if err := t.expect(jobEnded, exitedWith(agentExitCode), "the wrapper did not end as its agent did"); err != nil {
		return err
	}
	if err := t.checkTerminalIsRestored(); err != nil {
		return err
	}
	return t.until(t.sessionIsGone, "the wrapper left its second process behind")
}

// press types a key, and waits for the agent to say that it came.
func (t *trial) press(key byte) error {
	if err := t.send(string(key)); err != nil {
		return err
	}
	return t.expect(agentRead, strconv.Itoa(int(key)), "a key did not reach the agent")
}

func (t *trial) checkTerminalIsRestored() error {
	if err := t.expect(shellModes, fine, "the wrapper did not give the terminal its modes back"); err != nil {
		return err
	}
	return t.awaitState("", "the state was not cleared")
}

func (t *trial) awaitState(want emit.State, failure string) error {
	if err := t.until(func() bool { return t.state() == string(want) }, failure); err != nil {
		return fmt.Errorf("%w (aw_state is %q)", err, t.state())
	}
	return nil
}

func (t *trial) sessionIsGone() bool {
	return t.session <= 0 || errors.Is(syscall.Kill(t.session, 0), syscall.ESRCH)
}

// close hangs the terminal up. The shell then kills a wrapper that is left, whose second process ends the agent.
func (t *trial) close() {
	t.hangUp()
	for deadline := time.Now().Add(hangUpTimeout); !t.sessionIsGone() && time.Now().Before(deadline); {
		time.Sleep(pollInterval)
	}
}
