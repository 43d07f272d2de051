package main

import (
	"errors"
	"fmt"

	"aw/cmd/internal/addwrap"
)

// quickAddWrap is `aw add-wrap SHELL alias|function AGENT TEXT`, which only the shell hooks call.
// It prints the text that the definition should have, and fails silently if the definition must be left alone.
func quickAddWrap(args []string) (handled bool, err error) {
	if len(args) != 4 {
		return true, exitError{exitUsage, errors.New("use aw add-wrap SHELL alias|function AGENT TEXT")}
	}
	text, ok := addwrap.Definition{Shell: args[0], IsAlias: args[1] == "alias", Agent: args[2], Text: args[3]}.Rewrite()
	if !ok {
		return true, exitError{code: exitFailure}
	}
	_, err = fmt.Println(text)
	return true, err
}
