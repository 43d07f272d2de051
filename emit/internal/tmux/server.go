// Package tmux is aw's one client of tmux.
//
// tmux drops the variables that its panes set, so aw keeps them in the server's options. Each change is one
// update (update.go): it takes a lock (ledger.go), reads the server (view.go), lets the board apply the change
// to a pane's record (record.go), stores what the status line shows (draw.go), and sends each client's terminal
// a snapshot of its session (deliver.go). Producers start updates through a Route, and tmux through Hook.
package tmux

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// callLimit is how long one call of tmux may take.
const callLimit = 2 * time.Second

var errHung = errors.New("tmux does not answer")

// Server is one tmux server.
type Server struct {
	socket string
	pid    int
	// inner lists the sockets of the nested servers on whose behalf this one is called.
	inner []string
}

// ServerOf returns the server that a value of $TMUX names, or nil for an empty one.
func ServerOf(variable string) *Server {
	if variable == "" {
		return nil
	}
	// The form is SOCKET,PID,SESSION, and the socket's path may hold commas.
	fields := strings.Split(variable, ",")
	if len(fields) < 3 {
		return &Server{socket: fields[0]}
	}
	return &Server{socket: strings.Join(fields[:len(fields)-2], ","), pid: number(fields[len(fields)-2])}
}

// Run calls tmux and returns what it printed.
func (s *Server) Run(args ...string) (string, error) {
	return s.runWithInput("", args...)
}

func (s *Server) runWithInput(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), callLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, s.program(), append([]string{"-u", "-S", s.socket}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	// The client hands its pipes to the server, which holds them open while it hangs.
	cmd.WaitDelay = callLimit / 8
	err := cmd.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", errHung
	}
	return stdout.String(), fmt.Errorf("tmux: %s", cmp.Or(protocol.Line(stderr.String(), protocol.MaxMessage), err.Error()))
}

// program prefers the server's own executable: the tmux on the PATH may be missing, or of a version that it refuses.
func (s *Server) program() string {
	if p, err := tty.ReadProcess(s.pid); err == nil && strings.HasPrefix(p.Name, "tmux") {
		if path := tty.Executable(s.pid); path != "" {
			return path
		}
	}
	return "tmux"
}

// script holds commands for source-file, which unlike arguments have no limit of size.
type script struct {
	strings.Builder
}

// add appends one command.
func (s *script) add(words ...string) {
	for _, word := range words {
		s.WriteString(Quote(word) + " ")
	}
	s.WriteByte('\n')
}

// runScript runs a script, and then the commands in args.
func (s *Server) runScript(commands *script, args ...string) (string, error) {
	if commands.Len() > 0 {
		args = append([]string{"source-file", "-", ";"}, args...)
	}
	return s.runWithInput(commands.String(), args...)
}
