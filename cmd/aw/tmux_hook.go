package main

import (
	"errors"
	"os"
	"strings"

	"aw/emit"
	"aw/wrap"
)

// quickTmuxHook is what tmux's hooks and keys run: `aw tmux-hook EVENT [TARGET]...`.
// It is not for users, so the help does not list it.
func quickTmuxHook(args []string) (handled bool, err error) {
	server := emit.TmuxOf(os.Getenv("TMUX"))
	if server == nil || len(args) == 0 {
		return true, exitError{exitUsage, errors.New("tmux-hook is for tmux to run; see aw gen tmux --help")}
	}
	seen, err := server.Hook(args[0], strings.Join(args[1:], " "))
	for _, info := range seen {
		err = errors.Join(err, wrap.Agent{Info: info}.MarkSeen())
	}
	return true, err
}
