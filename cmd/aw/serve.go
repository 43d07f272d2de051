package main

import (
	"errors"
	"os"

	"aw/cmd/internal/remote"

	"golang.org/x/term"
)

type serveCmd struct{}

func (serveCmd) Help() string {
	return `aw on another machine runs this, through a command under [hosts] in its config file. It speaks on stdin and stdout, and opens no port.

Example, in the config file of the other machine:

	[hosts]
	box = ["ssh", "box"]`
}

func (serveCmd) Run() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("serve is for another aw, and must not run on a terminal; take -t out of the command under [hosts]")
	}
	return remote.Serve(os.Stdin, os.Stdout)
}
