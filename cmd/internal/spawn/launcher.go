package spawn

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"

	"aw/emit"
)

// order is what a new pane is to run.
type order struct {
	Argv         Words
	Name, Folder string
	// Environment is empty if the pane is to keep its own.
	Environment Words
}

// receipt is the pane's answer.
type receipt struct {
	PID     int
	Failure string
}

// Words are texts that need not be UTF-8. In JSON they are base64, so that each byte arrives.
type Words []string

// MarshalJSON never fails.
func (w Words) MarshalJSON() ([]byte, error) {
	raw := make([][]byte, len(w))
	for i, word := range w {
		raw[i] = []byte(word)
	}
	return json.Marshal(raw)
}

// UnmarshalJSON undoes MarshalJSON.
func (w *Words) UnmarshalJSON(text []byte) error {
	var raw [][]byte
	err := json.Unmarshal(text, &raw)
	for _, word := range raw {
		*w = append(*w, string(word))
	}
	return err
}

// Launch is what a new pane runs. It becomes aw wrap, and returns only if it cannot.
func Launch(socket string) error {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return errors.New("the aw spawn that opened this pane has ended")
	}
	defer conn.Close()
	var o order
	if err := json.NewDecoder(conn).Decode(&o); err != nil {
		return err
	}
	self, r := emit.Program(), receipt{PID: os.Getpid()}
	if err = o.enter(); err != nil {
		r.Failure = err.Error()
	}
	if err := errors.Join(err, json.NewEncoder(conn).Encode(r)); err != nil {
		return err
	}
	argv := []string{"aw", "wrap"}
	if o.Name != "" {
		argv = append(argv, "--name", o.Name)
	}
	return syscall.Exec(self, append(append(argv, "--"), o.Argv...), os.Environ())
}

// enter takes on the order's folder and environment, and makes sure that its command can run there.
func (o order) enter() error {
	adopt(o.Environment)
	if err := errors.Join(os.Chdir(o.Folder), os.Setenv("PWD", o.Folder)); err != nil {
		return err
	}
	if _, err := exec.LookPath(o.Argv[0]); err != nil && !errors.Is(err, exec.ErrDot) {
		return cannotRun(o.Argv[0], err)
	}
	return nil
}

func cannotRun(program string, lookup error) error {
	return fmt.Errorf("cannot run %s: %w; give its whole path", program, errors.Unwrap(lookup))
}
