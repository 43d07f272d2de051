package wrap

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"aw/emit"
	"aw/wrap/internal/relay"
)

// Run starts this program a second time, to lead the agent's session.
func init() {
	relay.LeadIfAsked(func(terminal io.Writer) {
		// Only a busy tmux fails this, and nobody else is left to try again.
		for range 3 {
			if emit.NewPane(terminal).Set(emit.Var{Name: "aw_state"}) == nil {
				return
			}
		}
	})
}

// Run runs the command on a PTY, announces its state, and returns its exit code. With an error, the code is
// the one that a shell would give.
//
// Run stands in for the command with the whole process: it takes over the signals, the folder and the memory
// of os.Args, and dies of the signal that killed the command. With no terminal, the command replaces the process.
func Run(cmd Command, opts Options) (int, error) {
	if len(cmd.Argv) == 0 {
		return failed(errors.New("no command to run"))
	}
	cmd = cmd.clone()
	program, err := relay.Find(cmd.Argv)
	if err != nil {
		return failed(err)
	}
	terminal := relay.FindTerminal()
	if terminal == nil {
		return failed(program.Exec())
	}
	runtime.GOMAXPROCS(2) // one to relay and one to watch; each more would only cost memory
	relay.SetTitle(title(cmd, opts))
	exit, err := relayed(terminal, program, cmd, opts)
	if err != nil {
		return failed(err)
	}
	exit.Repeat()
	return exit.Code, nil
}

func relayed(terminal *relay.Terminal, program relay.Program, cmd Command, opts Options) (relay.Exit, error) {
	cols, rows := terminal.Size()
	m, err := newMonitor(cmd, opts, cols, rows)
	if err != nil {
		return relay.Exit{}, err
	}
	r, err := relay.Start(terminal, relay.Config{Program: program, Env: m.env(), AnswerStatus: opts.AnswerStatus, Observer: m})
	if err != nil {
		m.finish(0, 0)
		if _, ok := errors.AsType[relay.StartError](err); !ok { // the fault is aw's, so the agent still runs
			warn(fmt.Errorf("%w; running the command unwatched", err))
			err = program.Exec()
		}
		return relay.Exit{}, err
	}
	defer r.Close()
	m.attach(r)
	exit := r.Wait()
	if r.HungUp() {
		m.finish(exit.Code, syscall.SIGHUP) // however the agent took it, the pane is gone
	} else {
		m.finish(exit.Code, exit.Signal)
	}
	return exit, nil
}

// title is the command line that hosts see for the pane. Some restore a pane by running it again,
// so it has the command's arguments only if it has the command's name.
func title(cmd Command, opts Options) []string {
	name := agentName(cmd, opts)
	if name != filepath.Base(cmd.Argv[0]) {
		return []string{name}
	}
	return append([]string{name}, cmd.Argv[1:]...)
}

// clone shares no memory with os.Args.
func (c Command) clone() Command {
	argv := make([]string, len(c.Argv))
	for i, arg := range c.Argv {
		argv[i] = strings.Clone(arg)
	}
	return Command{Argv: argv, Agent: strings.Clone(c.Agent), Name: strings.Clone(c.Name), Record: strings.Clone(c.Record)}
}

func failed(err error) (int, error) {
	if start, ok := errors.AsType[relay.StartError](err); ok {
		return start.Code(), err
	}
	return 1, err
}
