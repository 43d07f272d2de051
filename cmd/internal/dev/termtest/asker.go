package termtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"aw/emit"
)

// Asker is a stand-in for an agent with dialogs, which has a rule file as a user would write one. See testdata/asker.py.
type Asker struct {
	home *Home
	// Name is the one that it has in aw list.
	Name string
	// Command runs it, and Argv runs it under aw wrap.
	Command, Argv []string
	orders        *os.File
}

// NewAsker starts nothing yet.
func (h *Home) NewAsker(name string) *Asker {
	h.t.Helper()
	Need(h.t, "python3")
	folder := filepath.Join(Root(), "cmd/internal/dev/termtest/testdata")
	rules, err := os.ReadFile(filepath.Join(folder, "asker.toml"))
	if err == nil {
		err = syscall.Mkfifo(h.Path(name+".orders"), 0o600)
	}
	a := &Asker{home: h, Name: name, Command: []string{filepath.Join(folder, "asker.py"), h.Path(name)}}
	a.Argv = append([]string{"aw", "wrap", "--name", name}, a.Command...)
	if err == nil {
		a.orders, err = os.OpenFile(h.Path(name+".orders"), os.O_RDWR, 0)
	}
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() { a.orders.Close() })
	if file := ".config/aw/rules/asker.toml"; h.Read(file) == "" {
		h.Write(file, string(rules))
	}
	return a
}

// Order returns at once.
func (a *Asker) Order(order string) {
	if _, err := fmt.Fprintln(a.orders, order); err != nil {
		a.home.t.Error(err)
	}
}

// Ask opens a dialog about one line, and returns the episode of that wait.
func (a *Asker) Ask(command string) string {
	a.home.t.Helper()
	a.Order("ask " + command)
	return a.WaitFor(emit.Waiting, command).Episode
}

// WaitFor polls until aw get gives a state, with a message that holds a text.
func (a *Asker) WaitFor(state emit.State, message string) (info emit.Info) {
	a.home.t.Helper()
	Poll(a.home.t, func() error {
		result := a.home.Run("aw", "get", a.Name, "--json")
		if info = (emit.Info{}); json.Unmarshal([]byte(result.Stdout), &info) != nil || info.State != state || !strings.Contains(info.Message, message) {
			return fmt.Errorf("want %s %q, got %+v", state, message, result)
		}
		return nil
	})
	return info
}

// Log has a line for each thing that a key has done, such as "once make".
func (a *Asker) Log() string { return a.home.Read(a.Name + ".log") }

// WaitForLog polls until the log is just these lines.
func (a *Asker) WaitForLog(lines ...string) {
	a.home.t.Helper()
	Poll(a.home.t, func() error {
		if got := strings.TrimSuffix(a.Log(), "\n"); got != strings.Join(lines, "\n") {
			return fmt.Errorf("the keys of %s did %q; want %q", a.Name, got, lines)
		}
		return nil
	})
}
