package wrap

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/live"
	"aw/wrap/internal/relay"
)

// init takes over the second process that Run starts. If the wrapper is killed, that process clears the pane's state.
func init() {
	relay.LeadIfAsked(func(terminal io.Writer) {
		_ = emit.NewPane(terminal).Set(emit.Var{Name: "aw_state"}) // There is nobody left to tell.
		emit.TidyAfterReader()
	})
}

// Command is what to run, and how to call it.
type Command struct {
	Argv []string
	// Agent names the rules to use; if empty they are chosen by Argv.
	Agent string
	// Name is the user's label for this agent.
	Name string
	// Record is a file to write the run to, as asciicast v2.
	Record string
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
	if err := relay.ReserveThreads(); err != nil {
		return failed(runUnwrapped(program, err))
	}
	wrapper, err := newWrapper(terminal, cmd, opts)
	if err != nil {
		return failed(err)
	}
	running, err := relay.Start(terminal, relay.Config{Program: program, Env: wrapper.Env(), AnswerStatus: opts.AnswerStatus, Listener: wrapper})
	if err != nil {
		wrapper.Abandon()
		if _, ok := errors.AsType[relay.StartError](err); !ok {
			err = runUnwrapped(program, err)
		}
		return failed(err)
	}
	if opts.Reader != nil {
		if reader := emit.NewReader(*opts.Reader, running); reader != nil {
			running.Follow(wrapper.ShowWith(reader))
		}
	}
	exit := relayToEnd(running, wrapper)
	exit.Repeat()
	return exit.Code, nil
}

// newWrapper also gives this process the agent's name, by which terminals call the pane.
func newWrapper(terminal *relay.Terminal, cmd Command, opts Options) (*live.Wrapper, error) {
	catalog := detect.Open(opts.RulesDir)
	for _, problem := range catalog.Problems {
		warn(problem)
	}
	agent := strings.ToLower(cmd.Agent)
	if agent == "" {
		agent = catalog.Identify(cmd.Argv)
	}
	// Some terminals restore a pane by running its title, so that has the command's arguments only if it has its name.
	title := []string{agent}
	if agent == filepath.Base(cmd.Argv[0]) {
		title = append(title, cmd.Argv[1:]...)
	}
	relay.SetTitle(title)
	cols, rows := terminal.Size()
	return live.New(live.Config{
		Settings: opts.settings(agent), Catalog: catalog, Cols: cols, Rows: rows, Name: cmd.Name, Record: cmd.Record, Warn: warn,
	})
}

func relayToEnd(running *relay.Relay, wrapper *live.Wrapper) relay.Exit {
	defer running.Close()
	wrapper.Start(running)
	exit := running.Wait()
	signal := exit.Signal
	if running.HungUp() {
		signal = syscall.SIGHUP // However the agent took it, the pane is gone.
	}
	wrapper.Finish(exit.Code, signal)
	return exit
}

// runUnwrapped is for a fault of aw's own, which must not keep the agent from running.
func runUnwrapped(program relay.Program, fault error) error {
	warn(fmt.Errorf("%w; running the command unwatched", fault))
	return program.Exec()
}

// warn ends its line in a way that also suits a raw terminal.
func warn(err error) { fmt.Fprintf(os.Stderr, "aw: %v\r\n", err) }

// clone returns a command that shares no memory with os.Args.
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
