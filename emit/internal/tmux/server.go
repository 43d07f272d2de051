// Package tmux is aw's one client of tmux.
//
// tmux drops the variables that its panes set, so aw keeps them in the server's options. A producer appends them to an
// inbox (route.go, inbox.go) and is done. It has tmux start a publisher (publisher.go), which runs updates until the inbox is empty.
//
// An update (update.go) takes a lock (ledger.go), reads the server (view.go), applies the letters to the panes' records
// (apply.go, forwarded.go, record.go), decides on notices (notices.go), stores what the status line shows (draw.go), and sends each client's
// terminal a snapshot (audience.go, deliver.go). tmux's hooks and keys come in through Hook.
package tmux

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"aw/emit/internal/notify"
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// callLimit is how long one call of tmux may take, if someone is waiting for it.
const callLimit = 2 * time.Second

var errHung = errors.New("tmux does not answer")

// Server is one tmux server.
type Server struct {
	socket string
	pid    int
	// options reads the user's config. It is nil unless this process is a job that tmux runs.
	options func() notify.Options
	// isLoading says that this process is loading the glue, and so need not order that.
	isLoading bool
}

// AsJob returns the server as one of its own jobs uses it. A job sends the notices, and waits for as long as tmux takes.
func (s *Server) AsJob(options func() notify.Options) *Server {
	return &Server{socket: s.socket, pid: s.pid, options: sync.OnceValue(options)}
}

func (s *Server) isJob() bool { return s.options != nil }

// variable is the value of $TMUX that names the server.
func (s *Server) variable() string { return fmt.Sprintf("%s,%d,-1", s.socket, s.pid) }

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
	ctx := context.Background()
	if !s.isJob() {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, callLimit)
		defer cancel()
	}
	return s.call(ctx, input, args...)
}

func (s *Server) call(ctx context.Context, input string, args ...string) (string, error) {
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

// oneLine gives the commands as the argument of another.
func (s *script) oneLine() string {
	return strings.ReplaceAll(strings.TrimSpace(s.String()), "\n", "; ")
}

// runScript runs a script, and then the commands in args.
func (s *Server) runScript(commands *script, args ...string) (string, error) {
	if commands.Len() > 0 {
		args = append([]string{"source-file", "-", ";"}, args...)
	}
	return s.runWithInput(commands.String(), args...)
}
