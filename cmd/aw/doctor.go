package main

import (
	"encoding/json"
	"os"

	"aw/cmd/internal/doctor"
)

type doctorCmd struct {
	JSON   bool `help:"Print an object with ok and checks, each with name, status, detail and cure."`
	Notify bool `help:"Have the terminal send a test notice."`
}

func (doctorCmd) Help() string {
	return `Run it in the terminal that you want checked. It tests the wrapper, and asks each running terminal and tmux
whether the glue is loaded, the keys are bound and a tab bar is shown. For a terminal with no glue, it says what aw wrap does there.
It changes nothing, and exits 1 if a check fails. A warning is for something optional.

Examples:

	aw doctor
	aw doctor --notify`
}

func (c doctorCmd) Run() error {
	report, err := doctor.Examine(version, c.Notify)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		report.Print(os.Stdout)
	}
	if err == nil && !report.OK {
		return exitError{code: exitFailure}
	}
	return err
}
