package emit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// tmuxLimit is how long one call of tmux may take.
const tmuxLimit = 2 * time.Second

var errTmuxHung = errors.New("tmux does not answer")

// Tmux is one tmux server.
type Tmux struct {
	socket string
	pid    int
	// inside lists the sockets of the nested servers on whose behalf this one is called.
	inside []string
}

// TmuxOf returns the server that a value of $TMUX names, or nil for an empty one.
func TmuxOf(variable string) *Tmux {
	if variable == "" {
		return nil
	}
	// The form is SOCKET,PID,SESSION, and the socket's path may hold commas.
	fields := strings.Split(variable, ",")
	if len(fields) < 3 {
		return &Tmux{socket: fields[0]}
	}
	pid, _ := strconv.Atoi(fields[len(fields)-2])
	return &Tmux{socket: strings.Join(fields[:len(fields)-2], ","), pid: pid}
}

// Run calls tmux, for two seconds at most, and returns what it printed.
func (t *Tmux) Run(args ...string) (string, error) {
	return t.run("", args...)
}

func (t *Tmux) run(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), tmuxLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, t.program(), append([]string{"-u", "-S", t.socket}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	// The client hands its pipes to the server, which holds them open while it hangs.
	cmd.WaitDelay = tmuxLimit / 8
	err := cmd.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", errTmuxHung
	}
	return stdout.String(), fmt.Errorf("tmux: %s", cmp.Or(Line(stderr.String(), maxMessage), err.Error()))
}

// program prefers the server's own executable: the tmux on the PATH may be missing, or of a version that it refuses.
func (t *Tmux) program() string {
	if p, err := readProcess(t.pid); err == nil && strings.HasPrefix(p.Name, "tmux") {
		if path := executable(t.pid); path != "" {
			return path
		}
	}
	return "tmux"
}

// script is commands for source-file, which unlike arguments have no limit of size.
type script struct {
	strings.Builder
}

// add appends one command. Single quotes keep each word text.
func (s *script) add(words ...string) {
	for _, word := range words {
		s.WriteString("'" + strings.ReplaceAll(word, "'", `'\''`) + "' ")
	}
	s.WriteByte('\n')
}
