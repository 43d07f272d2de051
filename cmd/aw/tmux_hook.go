package main

import (
	"errors"
	"os"

	"aw/emit"
	"aw/wrap"
)

// quickTmuxHook is what tmux's hooks and keys run: `aw tmux-hook EVENT [TARGET]`. It is not for users, so kong does not list it.
func quickTmuxHook(args []string) (handled bool, err error) {
	server := emit.TmuxOf(os.Getenv("TMUX"))
	if server == nil || len(args) == 0 {
		return true, exitError{exitUsage, errors.New("tmux-hook is for tmux to run; see aw gen tmux --help")}
	}
	var target string
	if len(args) > 1 {
		target = args[1]
	}
	seen, err := server.Hook(args[0], target)
	for _, info := range seen {
		err = errors.Join(err, wrap.Agent{Info: info}.MarkSeen())
	}
	return true, err
}
