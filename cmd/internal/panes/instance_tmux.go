package panes

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"aw/emit"
)

// tmuxServer is a value of $TMUX, or a socket alone.
type tmuxServer string

func tmuxFolder() string {
	return filepath.Join(cmp.Or(os.Getenv("TMUX_TMPDIR"), "/tmp"), fmt.Sprint("tmux-", os.Geteuid()))
}

// tmuxServers finds the one that this process runs in, those that show a record, and those with a socket in the usual folder.
func tmuxServers() (servers []Instance) {
	variables := []string{os.Getenv("TMUX")}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	windows, _ := emit.TmuxWindows(ctx) // One that does not answer is named when it is asked.
	for _, w := range windows {
		variables = append(variables, w.Server)
	}
	files, _ := os.ReadDir(tmuxFolder())
	for _, file := range files {
		variables = append(variables, filepath.Join(tmuxFolder(), file.Name()))
	}
	known := map[string]bool{}
	for _, variable := range variables {
		server := tmuxServer(variable)
		if real, _ := filepath.EvalSymlinks(server.socket()); !known[real] && server.listens() {
			servers, known[real] = append(servers, server), true
		}
	}
	return servers
}

func (s tmuxServer) socket() string {
	fields := strings.Split(string(s), ",")
	return strings.Join(fields[:max(len(fields)-2, 1)], ",")
}

func (s tmuxServer) listens() bool {
	conn, err := net.DialTimeout("unix", s.socket(), time.Second)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

func (s tmuxServer) Name() string { return "tmux@" + filepath.Base(s.socket()) }

func (s tmuxServer) run(args ...string) (string, error) { return emit.TmuxOf(string(s)).Run(args...) }

func (s tmuxServer) Panes(context.Context) (all []Listed, err error) {
	out, err := s.run("list-panes", "-a", "-F", "#{pane_id}|#{session_name}:#{window_index}.#{pane_index}|#{pane_current_command}")
	for line := range strings.Lines(out) {
		if fields := strings.SplitN(line, "|", 3); len(fields) == 3 {
			all = append(all, Listed{fields[0], fields[1], fields[2]})
		}
	}
	return all, err
}

func (s tmuxServer) read(_ context.Context, pane string, above int) (string, error) {
	return s.run("capture-pane", "-p", "-J", "-S", strconv.Itoa(-above), "-t", pane)
}

// open gives tmux several words, which it runs with no shell.
func (s tmuxServer) open(_ context.Context, beside string, split bool, argv []string) error {
	if split {
		_, err := s.run(append([]string{"split-window", "-dh", "-t", beside, "--"}, argv...)...)
		return err
	}
	session, err := s.run("display-message", "-p", "-t", beside, "#{session_id}:")
	if err == nil {
		_, err = s.run(append([]string{"new-window", "-d", "-t", strings.TrimSpace(session), "--"}, argv...)...)
	}
	return err
}

// OpenInDefaultTmux is for a caller that has no pane, as at the far end of an ssh. It uses the latest session, or starts one named aw.
func OpenInDefaultTmux(ctx context.Context, argv []string) error {
	if server := tmuxServer(filepath.Join(tmuxFolder(), "default")); server.listens() {
		return server.open(ctx, "", false, argv)
	}
	out, err := exec.CommandContext(ctx, "tmux", append([]string{"-u", "new-session", "-d", "-s", "aw", "-x", "120", "-y", "40", "--"}, argv...)...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("an agent there needs tmux to run in: %s", cmp.Or(strings.TrimSpace(string(out)), err.Error()))
	}
	return nil
}
