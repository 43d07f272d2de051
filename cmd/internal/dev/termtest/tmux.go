package termtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"aw/emit"

	"github.com/hinshun/vt10x"
)

// Tmux is a private tmux server with one detached session, "main", whose panes run sh.
type Tmux struct {
	home            *Home
	Program, Socket string
	PID             int
}

// Tmuxes lists the tmux of the PATH, and each one in AW_TEST_TMUX.
func Tmuxes(t *testing.T) []string {
	t.Helper()
	return append([]string{Need(t, "tmux")}, filepath.SplitList(os.Getenv("AW_TEST_TMUX"))...)
}

// EachTmux runs a test, in parallel, on each of the Tmuxes.
func EachTmux(t *testing.T, test func(t *testing.T, program string)) {
	t.Helper()
	t.Parallel()
	for _, program := range Tmuxes(t) {
		t.Run(strings.TrimSpace(NewHome(t).Run(program, "-V").Stdout), func(t *testing.T) {
			t.Parallel()
			test(t, program)
		})
	}
}

// StartTmux starts a server with the given text as its whole config, until the test ends.
func (h *Home) StartTmux(program, config string) *Tmux {
	h.t.Helper()
	dir, err := os.MkdirTemp(h.Dir, "tmux")
	if err != nil {
		h.t.Fatal(err)
	}
	h.Env = append(h.Env, "PATH="+filepath.Dir(AW())+":"+filepath.Dir(Need(h.t, program))+":"+os.Getenv("PATH"))
	tmux := &Tmux{home: h, Program: program, Socket: filepath.Join(dir, "socket")}
	file := h.Write(filepath.Join(filepath.Base(dir), "conf"), config+"\n")
	tmux.PID, _ = strconv.Atoi(tmux.Do("-f", file, "new-session", "-d", "-s", "main", "-x", "100", "-y", "30", "-P", "-F", "#{pid}", "sh"))
	h.t.Cleanup(func() {
		_ = syscall.Kill(tmux.PID, syscall.SIGCONT)
		h.Run(tmux.Argv("kill-server")...)
	})
	return tmux
}

// Argv is the command line of a client of this server.
func (tmux *Tmux) Argv(args ...string) []string {
	return append([]string{tmux.Program, "-u", "-S", tmux.Socket}, args...)
}

// Do runs a tmux command that must succeed, and returns what it printed.
func (tmux *Tmux) Do(args ...string) string {
	tmux.home.t.Helper()
	result := tmux.home.Run(tmux.Argv(args...)...)
	if result.Code != 0 {
		tmux.home.t.Fatalf("tmux %q: %s%s", args, result.Stdout, result.Stderr)
	}
	return strings.TrimSuffix(result.Stdout, "\n")
}

// Format expands a format for a pane.
func (tmux *Tmux) Format(pane, format string) string {
	tmux.home.t.Helper()
	return tmux.Do("display-message", "-p", "-t", pane, format)
}

// WaitForFormat polls until a format has the value.
func (tmux *Tmux) WaitForFormat(pane, format, want string) {
	tmux.home.t.Helper()
	Poll(tmux.home.t, func() error {
		if got := tmux.Format(pane, format); got != want {
			return fmt.Errorf("%s is %q in %s; want %q", format, got, pane, want)
		}
		return nil
	})
}

// NewWindow opens a hidden window in the session "main" and returns its pane.
func (tmux *Tmux) NewWindow() string {
	tmux.home.t.Helper()
	return tmux.Do("new-window", "-d", "-t", "main:", "-P", "-F", "#{pane_id}", "sh")
}

// Split adds a pane beside one, without going to it.
func (tmux *Tmux) Split(pane string) string {
	tmux.home.t.Helper()
	return tmux.Do("split-window", "-d", "-t", pane, "-P", "-F", "#{pane_id}", "sh")
}

// Type enters a line in a pane.
func (tmux *Tmux) Type(pane, line string) {
	tmux.home.t.Helper()
	tmux.Do("send-keys", "-t", pane, "-l", line+"\r")
}

// Shell has a pane's shell run a command, and waits for its end.
func (tmux *Tmux) Shell(pane, command string) {
	tmux.home.t.Helper()
	file := tmux.home.Write("command"+pane, command+"\n")
	tmux.Type(pane, fmt.Sprintf(". %s; rm %[1]s", file))
	Poll(tmux.home.t, func() error {
		if _, err := os.Stat(file); err == nil {
			return fmt.Errorf("%q has not ended:\n%s", command, tmux.Do("capture-pane", "-p", "-t", pane))
		}
		return nil
	})
}

// Attach starts a client of a session on a PTY, which stands for the outer terminal.
func (tmux *Tmux) Attach(session string) *Terminal {
	tmux.home.t.Helper()
	client := tmux.home.Start(tmux.Argv("attach-session", "-t", session)...)
	Poll(tmux.home.t, func() error {
		if pids := tmux.Do("list-clients", "-F", "<#{client_pid}>"); !strings.Contains(pids, fmt.Sprintf("<%d>", client.Cmd.Process.Pid)) {
			return fmt.Errorf("no client has attached: %q", client.Output())
		}
		return nil
	})
	return client
}

// Snapshot is the aw_info that tmux's clients get.
type Snapshot struct {
	emit.Info
	Socket, Client, Keys string
	Greet, Reminds       bool
	Panes, Others        []Record
}

// Record is one of a Snapshot's.
type Record struct {
	emit.Info
	ID, Session, Key                        string
	Visible, Beside, Seen, Unread, Notified bool
}

// Snapshot is the latest aw_info, read as one from tmux.
func (term *Terminal) Snapshot() Snapshot {
	term.t.Helper()
	var snapshot Snapshot
	if sets := term.Sets("aw_info"); len(sets) > 0 && sets[len(sets)-1] != "" {
		if err := json.Unmarshal([]byte(sets[len(sets)-1]), &snapshot); err != nil {
			term.t.Fatal(err)
		}
	}
	return snapshot
}

// Lines is what a terminal of the PTY's default size would show now.
func (term *Terminal) Lines() []string {
	screen := vt10x.New(vt10x.WithSize(100, 30))
	_, _ = screen.Write([]byte(term.Output()))
	return strings.Split(strings.TrimSuffix(screen.String(), "\n"), "\n")
}

// AfterSendKeys holds a command back until the server has answered the client that typed it, which would
// otherwise wait for ever on a server that the command stops.
const AfterSendKeys = `while pgrep -f -- "-S ${TMUX%%,*} send-[k]eys" >/dev/null; do sleep 0.05; done; `
