// Package spawn starts a wrapped agent in a new pane.
//
// The pane runs only `aw spawned SOCKET`, and gets its command, folder and environment over that private socket.
// So no host or shell ever reads them, and no secret shows in a list of processes or stays in a file.
package spawn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap"
)

// Verb is the hidden command that a new pane runs.
const Verb = "spawned"

// openWithin is how long a new pane has to start aw.
const openWithin = 15 * time.Second

// Request says what to start.
type Request struct {
	Argv Words
	// Name, Folder and Worktree may be empty. Worktree is a branch of the repository that holds the folder.
	Name, Folder, Worktree string
	// InheritsEnvironment gives the agent this process's variables, and not those of a new pane.
	InheritsEnvironment bool
}

// Opener runs a program in a new pane.
type Opener func(ctx context.Context, argv []string) error

// Start returns once the agent can be prompted. It tells note of what the user may want to know meanwhile.
func Start(ctx context.Context, r Request, open Opener, note func(string)) (wrap.Agent, error) {
	o, err := r.order(ctx, note)
	if err != nil {
		return wrap.Agent{}, err
	}
	pid, err := launch(ctx, o, open)
	if err != nil {
		return wrap.Agent{}, err
	}
	agent, err := awaitWrapper(ctx, pid)
	if err == nil {
		agent, err = awaitPrompt(ctx, agent, note)
	}
	switch {
	case errors.Is(err, wrap.ErrExited):
		return agent, fmt.Errorf("%w before it could be prompted; run %s yourself to see why", wrap.ErrExited, r.Argv[0])
	case errors.Is(err, context.DeadlineExceeded):
		return agent, timeOut(fmt.Sprintf("timed out; %s has started and runs on, but cannot be prompted yet", cmp.Or(agent.Name, r.Argv[0])))
	}
	return agent, err
}

type timeOut string

func (t timeOut) Error() string { return string(t) }

func (timeOut) Unwrap() error { return context.DeadlineExceeded }

func (r Request) order(ctx context.Context, note func(string)) (o order, err error) {
	o = order{Argv: r.Argv, Name: r.Name}
	if r.Name != "" {
		if err := wrap.CheckNewName(r.Name); err != nil {
			return o, err
		}
	}
	if rest, inHome := strings.CutPrefix(r.Folder+"/", "~/"); inHome {
		home, _ := os.UserHomeDir()
		r.Folder = filepath.Join(home, rest)
	}
	if o.Folder, err = filepath.Abs(r.Folder); err != nil {
		return o, err
	}
	if info, err := os.Stat(o.Folder); err != nil || !info.IsDir() {
		return o, fmt.Errorf("%s is no folder; give another with --cwd", o.Folder)
	}
	if r.InheritsEnvironment {
		o.Environment = usersEnvironment()
		if r.Worktree != "" { // A mistyped command must leave no worktree behind.
			if _, err := exec.LookPath(r.Argv[0]); err != nil {
				return o, cannotRun(r.Argv[0], err)
			}
		}
		// As in a shell, ./agent is looked for where the user stands.
		if strings.Contains(r.Argv[0], "/") {
			program, _ := filepath.Abs(r.Argv[0])
			o.Argv = append(Words{program}, r.Argv[1:]...)
		}
	}
	if r.Worktree != "" {
		o.Folder, err = worktree(ctx, o.Folder, r.Worktree, note)
	}
	return o, err
}

// launch returns the process id of the new wrapper.
func launch(ctx context.Context, o order, open Opener) (int, error) {
	folder, err := os.MkdirTemp("/tmp", "aw-spawn-") // $TMPDIR can be too long for a socket's path.
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(folder, "socket")})
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	if err := open(ctx, []string{emit.Program(), Verb, listener.Addr().String()}); err != nil {
		return 0, fmt.Errorf("cannot open a pane: %w", err)
	}
	deadline := time.Now().Add(openWithin)
	_ = listener.SetDeadline(deadline)
	conn, err := listener.Accept()
	if err != nil {
		return 0, errors.New("the new pane did not start aw; check the terminal with aw doctor")
	}
	defer conn.Close()
	_ = conn.SetDeadline(deadline)
	var r receipt
	if err := cmp.Or(json.NewEncoder(conn).Encode(o), json.NewDecoder(conn).Decode(&r)); err != nil {
		return 0, fmt.Errorf("the new pane has closed: %w", err)
	}
	if r.Failure != "" {
		return 0, errors.New(r.Failure)
	}
	return r.PID, nil
}

func awaitWrapper(ctx context.Context, pid int) (wrap.Agent, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		if emit.AwaitExit(ctx, pid) == nil {
			cancel(wrap.ErrExited)
		}
	}()
	found := make(chan wrap.Agent, 1)
	if err := wrap.Follow(ctx, func(agents []wrap.Agent, _ error) {
		for _, agent := range agents {
			if agent.WrapperPID() == pid && len(found) == 0 {
				found <- agent
			}
		}
	}); err != nil {
		return wrap.Agent{}, err
	}
	select {
	case agent := <-found:
		return agent, nil
	case <-ctx.Done():
		return wrap.Agent{}, context.Cause(ctx)
	}
}

// awaitPrompt outlasts a first question, such as whether to trust the folder, which is the user's to answer.
func awaitPrompt(ctx context.Context, agent wrap.Agent, note func(string)) (wrap.Agent, error) {
	ready := []emit.State{emit.Idle, emit.Working, emit.Done, emit.Limited}
	info, err := agent.Wait(ctx, append(ready, emit.Waiting)...)
	if err == nil && info.State == emit.Waiting {
		note(fmt.Sprintf("%s asks you first: %s", agent.Name, info.Message))
		info, err = agent.Wait(ctx, ready...)
	}
	if agent.Info = info; info.Ended {
		err = wrap.ErrExited
	}
	return agent, err
}
