package main

import (
	"aw/cmd/internal/config"
	"aw/cmd/internal/setup"
)

type uninstallCmd struct {
	setupFlags
}

func (uninstallCmd) Help() string {
	return `With no target, takes aw out of everything. Each file gets back the bytes that it had,
with whatever you have changed since.

Examples:

	aw uninstall
	aw uninstall --dry-run zsh`
}

func (c uninstallCmd) Run() error {
	// Taking glue out needs no options.
	return c.run(config.Config{}, setup.Request{Uninstall: true})
}
