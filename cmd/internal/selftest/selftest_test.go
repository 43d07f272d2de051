package selftest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"

	"golang.org/x/term"
)

// With these arguments the test binary stands in for aw: -faulty FAULT AW ARG...
const faultyFlag = "-faulty"

func TestMain(m *testing.M) {
	if len(os.Args) < 5 || os.Args[1] != faultyFlag {
		termtest.Main(m)
	}
	if os.Args[4] == Verb {
		if err := Play(os.Args[5:]); err != nil {
			fmt.Println(err)
		}
		return
	}
	wrapper := exec.Command(os.Args[3], os.Args[4:]...)
	wrapper.Stdin, wrapper.Stdout, wrapper.Stderr = os.Stdin, os.Stdout, os.Stderr
	if change := faults[os.Args[2]].change; change != nil {
		change(wrapper)
	}
	_ = wrapper.Run()
	os.Exit(wrapper.ProcessState.ExitCode())
}

// faults spoil the real wrapper, each in one way.
var faults = map[string]struct {
	change      func(wrapper *exec.Cmd)
	step, cause string
	// silent says that only the step's time-out can reveal the fault.
	silent bool
}{
	"crashes": {step: "start", cause: `aw wrap exited with code 2; the terminal shows "panic: broken`, change: func(*exec.Cmd) {
		panic("broken")
	}},
	"hangs": {step: "start", cause: "the agent did not start", silent: true, change: func(*exec.Cmd) {
		time.Sleep(time.Hour)
	}},
	"falls-back": {step: "start", cause: "ran the agent unwatched; the terminal shows \"aw: ", change: func(wrapper *exec.Cmd) {
		wrapper.Path, wrapper.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 14; exec "$@"`, "-"}, wrapper.Args...)
	}},
	"has-no-socket": {step: "state", cause: "hooks cannot reach the wrapper: it has no socket", change: func(*exec.Cmd) {
		_ = os.WriteFile(os.Getenv("XDG_RUNTIME_DIR")+"/aw", nil, 0o600)
	}},
	"misses-resizes": {step: "resize", cause: "new size did not reach the agent", silent: true, change: func(wrapper *exec.Cmd) {
		wrapper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	}},
	"cannot-stop": {step: "Ctrl-Z", cause: "the wrapper did not stop", silent: true, change: func(*exec.Cmd) {
		signal.Ignore(syscall.SIGTSTP)
	}},
	"dies-at-fg": {step: "resume", cause: "aw wrap was ended by the signal SIGKILL", change: func(wrapper *exec.Cmd) {
		continued := make(chan os.Signal, 1)
		signal.Notify(continued, syscall.SIGCONT)
		// The wrapper's own group is never continued.
		wrapper.SysProcAttr = &syscall.SysProcAttr{Foreground: true}
		_ = wrapper.Start()
		_, _ = syscall.Wait4(wrapper.Process.Pid, nil, syscall.WUNTRACED, nil)
		_ = syscall.Kill(0, syscall.SIGTSTP)
		<-continued
		_ = wrapper.Process.Kill()
		_ = syscall.Kill(0, syscall.SIGKILL)
	}},
	"loses-the-code": {step: "exit", cause: `but saw "exited with code 0"`, change: func(wrapper *exec.Cmd) {
		_ = wrapper.Run()
		os.Exit(0)
	}},
	"leaves-it-raw": {step: "exit", cause: "did not give the terminal its modes back", change: func(wrapper *exec.Cmd) {
		_ = wrapper.Run()
		_, _ = term.MakeRaw(0)
	}},
	"leaves-a-state": {step: "exit", cause: `the state was not cleared (aw_state is "done")`, silent: true, change: func(wrapper *exec.Cmd) {
		_ = wrapper.Run()
		fmt.Print("\x1b]1337;SetUserVar=aw_state=ZG9uZQ==\a")
	}},
}

// faultyAW returns a program to test in aw's place, and a check that nothing of its run is left.
func faultyAW(t *testing.T, fault string) (aw string, checkNothingIsLeft func()) {
	home := termtest.NewHome(t)
	self, _ := os.Executable()
	aw = home.Write("aw", fmt.Sprintf("#!/bin/sh\necho $$ \"$XDG_RUNTIME_DIR\" >>%q\nexec %q %s %s %q \"$@\"\n",
		home.Path("started"), self, faultyFlag, fault, termtest.AW()))
	return aw, func() {
		for _, word := range strings.Fields(home.Read("started")) {
			if word[0] == '/' {
				if _, err := os.Stat(word); err == nil {
					t.Errorf("the folder %s is left", word)
				}
				continue
			}
			termtest.Poll(t, func() error {
				if state := strings.TrimSpace(home.Run("ps", "-o", "stat=", "-o", "args=", "-p", word).Stdout); state != "" && state[0] != 'Z' {
					return fmt.Errorf("a process is left: %s", state)
				}
				return nil
			})
		}
	}
}

func TestASoundWrapperPassesAndNothingIsLeft(t *testing.T) {
	t.Parallel()
	aw, checkNothingIsLeft := faultyAW(t, "none")
	if err := Run(aw); err != nil {
		t.Error(err)
	}
	checkNothingIsLeft()
}

func TestEachFaultIsNamedAndNothingIsLeft(t *testing.T) {
	t.Parallel()
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			aw, checkNothingIsLeft := faultyAW(t, name)
			err := run(aw, func(step string) time.Duration {
				if fault.silent && step == fault.step {
					return 3 * time.Second
				}
				return termtest.Patience
			})
			if failure, ok := errors.AsType[*Failure](err); !ok || failure.Step != fault.step || !strings.Contains(failure.Cause, fault.cause) {
				t.Errorf("got %v; want %s: ...%s...", err, fault.step, fault.cause)
			}
			checkNothingIsLeft()
		})
	}
}

func TestAMissingBinaryFailsAtTheStart(t *testing.T) {
	if err := Run("/no/such/aw"); err == nil || !strings.HasPrefix(err.Error(), "start: cannot run aw") {
		t.Errorf("got %v", err)
	}
}
