package wrap

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aw/emit"
	"aw/wrap/internal/control"
)

// Rename gives the agent a name that no other has. Its state, and what the user has seen of that, stay as they are.
func (a Agent) Rename(name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	// The wrapper's lock settles a race. It does not know that Find ignores case, or of a --name that was given twice.
	agents, err := List()
	if err != nil {
		return err
	}
	for _, other := range agents {
		if other.PID != a.PID && strings.EqualFold(other.Name, name) {
			return fmt.Errorf("another agent (%d) has the name %q; choose another, or rename that one first", other.PID, other.Name)
		}
	}
	_, err = ask(a, func(c control.Client, ctx context.Context) (struct{}, error) { return struct{}{}, c.Rename(ctx, name) })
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
