package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"

	"aw/emit"
	"aw/wrap"
)

// quickTmuxHook is what tmux's hooks and keys run, and the shells' hooks in tmux: `aw tmux-hook EVENT [TARGET]...`.
// It is not for users, so the help does not list it.
func quickTmuxHook(args []string) (handled bool, err error) {
	server := emit.TmuxOf(os.Getenv("TMUX"))
	if server == nil || len(args) == 0 {
		return true, exitError{exitUsage, errors.New("tmux-hook is for tmux to run; see aw gen tmux --help")}
	}
	if args[0] == "set" {
		return true, setForShell(server, args[1:])
	}
	job := server.AsJob(func() emit.NoticeOptions { return hostOptions().NoticeOptions() })
	seen, err := job.Hook(args[0], strings.Join(args[1:], " "))
	for _, info := range seen {
		err = errors.Join(err, wrap.Agent{Info: info}.MarkSeen())
	}
	return true, err
}

// setForShell is `aw var` for values in base64. It does not wait, and prints the inbox that the shell can use from now on.
func setForShell(server *emit.Tmux, args []string) error {
	for i := 1; i < len(args); i += 2 {
		value, _ := base64.StdEncoding.DecodeString(args[i])
		args[i] = string(value)
	}
	vars, err := parseVars(args)
	if err != nil {
		return exitError{exitUsage, err}
	}
	fmt.Println(server.Inbox())
	return setVars(vars, false)
}
