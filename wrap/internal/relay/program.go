package relay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// Program is a command that has been found.
type Program struct {
	path string
	argv []string
}

// StartError says why a command could not be run.
type StartError struct {
	name  string
	cause error
}

func (e StartError) missing() bool {
	return errors.Is(e.cause, exec.ErrNotFound) || errors.Is(e.cause, fs.ErrNotExist)
}

func (e StartError) Error() string {
	if errors.Is(e.cause, exec.ErrNotFound) {
		return fmt.Sprintf("%q: command not found; install it, or give its path", e.name)
	}
	cause := e.cause
	if errno, ok := errors.AsType[syscall.Errno](cause); ok {
		cause = errno
	}
	if _, err := exec.LookPath(e.name); err == nil && e.missing() {
		return fmt.Sprintf("cannot run %q: its interpreter is missing; see its first line", e.name)
	}
	return fmt.Sprintf("cannot run %q: %v", e.name, cause)
}

// Code is the exit code that a shell would give.
func (e StartError) Code() int {
	if e.missing() {
		return 127
	}
	return 126
}

// Find looks a command up as a shell would, so a relative folder on the PATH counts.
func Find(argv []string) (Program, error) {
	path, err := exec.LookPath(argv[0])
	if err != nil && !errors.Is(err, exec.ErrDot) {
		return Program{}, StartError{argv[0], err}
	}
	return Program{path, argv}, nil
}

// Exec replaces this process with the program. It returns only if that fails.
func (p Program) Exec() error {
	return StartError{p.argv[0], p.run(func(path string, argv []string) error {
		return syscall.Exec(path, argv, os.Environ())
	})}
}

// run hands a script with no #! line to sh, as shells do.
func (p Program) run(start func(path string, argv []string) error) error {
	err := start(p.path, p.argv)
	if errors.Is(err, syscall.ENOEXEC) {
		return start("/bin/sh", append([]string{"sh", p.path}, p.argv[1:]...))
	}
	return err
}
