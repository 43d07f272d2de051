package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"aw/cmd/internal/config"
	"aw/wrap"
)

// hookLimit leaves room, within the promised second, for aw to start and to exit.
const hookLimit = 700 * time.Millisecond

// hookCmd only describes the verb: quickHook runs it, because even a usage error must not fail the agent.
type hookCmd struct {
	Agent string `arg:"" help:"claude, gemini, opencode, pi, or an agent whose rule file has hook events."`
}

func (hookCmd) Help() string {
	return `Reads the agent's JSON payload on stdin. Under aw wrap it goes to the wrapper, which weighs it with the screen; otherwise the variables are written directly. Whatever happens, it prints nothing on stdout and exits 0 within a second. aw install sets the hooks up.

Example:

	echo '{"hook_event_name":"Stop"}' | aw hook claude`
}

func quickHook(args []string) (handled bool, err error) {
	if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") {
		return false, nil
	}
	signal.Ignore(syscall.SIGTTOU, syscall.SIGTTIN, syscall.SIGPIPE)
	if len(args) == 0 {
		warn(errors.New("hook takes the name of an agent (see aw hook --help)"))
		return true, nil
	}
	reported := make(chan error, 1)
	go func() { reported <- wrap.ReportHook(args[0], os.Stdin, config.RulesDir()) }()
	select {
	case err = <-reported:
	case <-time.After(hookLimit):
		err = fmt.Errorf("the hook was given up after %v, so this event may be lost", hookLimit)
	}
	if err != nil {
		warn(err)
	}
	return true, nil
}
