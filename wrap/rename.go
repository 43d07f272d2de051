package wrap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"aw/emit"
	"aw/wrap/internal/control"
)

// Rename gives the agent a name that no other has. Its state, and what the user has seen of that, stay as they are.
func (a Agent) Rename(name string) error {
	err := checkName(name)
	if err == nil && a.via == "" {
		err = checkIsFree(name, a.PID)
	}
	if err != nil {
		return err
	}
	_, err = ask(a, func(c control.Client, ctx context.Context) (struct{}, error) { return struct{}{}, c.Rename(ctx, name) })
	return err
}

// CheckNewName says why an agent that is about to start cannot have a name.
func CheckNewName(name string) error { return cmp.Or(checkName(name), checkIsFree(name, 0)) }

// checkIsFree adds to the wrapper's lock, which does not know that Find ignores case, or of a --name that was given twice.
func checkIsFree(name string, exceptPID int) error {
	agents, err := List()
	for _, other := range agents {
		if other.PID != exceptPID && strings.EqualFold(other.Name, name) {
			return fmt.Errorf("another agent (%d) has the name %q; choose another, or rename that one first", other.PID, other.Name)
		}
	}
	return err
}

func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the new name is empty")
	case name != (emit.Info{Name: name}).Clean().Name:
		return errors.New("a name is one line of at most 64 visible characters, with no space at either end")
	case strings.HasPrefix(name, "-"):
		return fmt.Errorf("%q would be taken for a flag; begin the name with something else", name)
	case strings.Trim(name, "0123456789") == "":
		return fmt.Errorf("%q would be taken for a process id; put a letter in it", name)
	}
	return nil
}
