// Command aw shows on a terminal's tabs what coding agents are doing.
package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"

	"aw/cmd/internal/config"
	"aw/cmd/internal/remote"
	"aw/cmd/internal/selftest"
	"aw/cmd/internal/setup"
	"aw/cmd/internal/spawn"
	"aw/gen"

	"github.com/alecthomas/kong"
)

// version is set by the Makefile.
var version = "dev"

// Exit codes that all commands share.
const (
	exitFailure = 1
	exitUsage   = 2
)

// cli has the one flag that all verbs share, and then a field for each verb. A verb's type lives in the file of its name.
type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	// Running agents.
	Wrap   wrapCmd   `cmd:"" help:"Run an agent and show its state on the tab."`
	Spawn  spawnCmd  `cmd:"" help:"Start an agent in a new tab, and print its name."`
	Serve  serveCmd  `cmd:"" help:"Let aw on another machine reach the agents of this one."`
	Replay replayCmd `cmd:"" help:"Run a recording through the detection, and print each change of state."`

	// Reporting from scripts.
	Var   varCmd   `cmd:"" help:"Set a user variable on this terminal pane."`
	State stateCmd `cmd:"" help:"Report a state, from any agent or script."`
	Hook  hookCmd  `cmd:"" help:"Report an agent's own hook payload."`

	// Asking and driving agents.
	Get       getCmd       `cmd:"" help:"Print one agent's state."`
	Wait      waitCmd      `cmd:"" help:"Wait until agents stop working, or reach a state."`
	Prompt    promptCmd    `cmd:"" help:"Paste a prompt into an agent and submit it."`
	Answer    answerCmd    `cmd:"" help:"Answer an agent's approval or question."`
	Interrupt interruptCmd `cmd:"" help:"Stop an agent's turn."`
	Read      readCmd      `cmd:"" help:"Print an agent's screen or its last reply, or any pane."`
	Rename    renameCmd    `cmd:"" help:"Give an agent another name."`
	Explain   explainCmd   `cmd:"" help:"Say why an agent is in its state, and why a notice came or did not."`
	Rules     rulesCmd     `cmd:"" help:"List the active rules and where each came from."`

	// Watching agents.
	List  listCmd  `cmd:"" help:"List the agents, those that need you first."`
	Top   topCmd   `cmd:"" help:"Watch the agents in a live list, with a preview."`
	Focus focusCmd `cmd:"" help:"Go to an agent's pane."`
	Jump  jumpCmd  `cmd:"" help:"Go to the agent that needs you most."`

	// Setting up.
	Install   installCmd   `cmd:"" help:"Set up your terminal, tmux, shells and agents."`
	Uninstall uninstallCmd `cmd:"" help:"Take aw out of your files again."`
	Doctor    doctorCmd    `cmd:"" help:"Check the set-up, and give the cure for each fault."`
	Gen       genCmd       `cmd:"" help:"Print the glue for a terminal, tmux, a shell or an agent."`
}

// exitError ends aw with a code of its own, and with a message unless err is nil.
type exitError struct {
	code int
	err  error
}

func (e exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func main() {
	err := run(os.Args[1:])
	remote.HangUp()
	os.Exit(exitCode(err))
}

func run(args []string) error {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	if verb := quickVerbs[args[0]]; verb != nil {
		if handled, err := verb(args[1:]); handled {
			return err
		}
	}
	ctx, err := newParser(grammarFor(args[0])).Parse(args)
	if err != nil {
		return exitError{exitUsage, fmt.Errorf("%w (see aw --help)", err)}
	}
	return ctx.Run()
}

// quickVerbs are the only verbs that kong does not parse. Their arguments are data that may look like flags,
// and most run at every prompt or hook. One that does not handle its arguments, such as --help, leaves them to kong.
var quickVerbs = map[string]func(args []string) (handled bool, err error){
	"wrap":      quickWrap,
	"complete":  quickComplete,
	"add-wrap":  quickAddWrap,
	"hook":      quickHook,
	"var":       quickVar,
	"tmux-hook": quickTmuxHook,

	spawn.Verb:    quickSpawned,
	selftest.Verb: func(args []string) (bool, error) { return true, selftest.Play(args) },
}

// wholeGrammar has every verb.
func wholeGrammar() any { return &cli{Gen: newGenCmd()} }

// grammarFor leaves out the other verbs, because building kong's model of them all takes a third of a short command's time.
func grammarFor(verb string) any {
	fields := reflect.VisibleFields(reflect.TypeFor[cli]())
	i := slices.IndexFunc(fields, func(field reflect.StructField) bool { return strings.ToLower(field.Name) == verb })
	if i <= 0 {
		return wholeGrammar()
	}
	grammar := reflect.New(reflect.StructOf([]reflect.StructField{fields[0], fields[i]}))
	if gen, ok := grammar.Elem().Field(1).Addr().Interface().(*genCmd); ok {
		*gen = newGenCmd()
	}
	return grammar.Interface()
}

func newParser(grammar any) *kong.Kong {
	return kong.Must(grammar,
		kong.Name("aw"),
		kong.Description("Show on your terminal's tabs which coding agent is working, waiting for you, or done."),
		kong.Vars{"version": "aw " + version, "targets": setup.JoinWithOr(setup.Names())},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)
}

func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if err.Error() != "" {
		warn(err)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	return exitFailure
}

func warn(err error) {
	fmt.Fprintln(os.Stderr, "aw:", err)
}

// settings are those of the config file. A fault in the file is only a warning.
var settings = sync.OnceValue(func() config.Config {
	cfg, err := config.Load()
	if err != nil {
		warn(err)
	}
	return cfg
})

func hostOptions() gen.HostOptions { return settings().Host }
