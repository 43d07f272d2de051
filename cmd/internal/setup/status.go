package setup

import (
	"errors"
	"fmt"

	"aw/cmd/internal/dotfile"
)

// Status is the state of one target's glue.
type Status struct {
	// Found says that the user has the program.
	Found     bool
	Installed bool
	// File is the one that loads the glue.
	File string
	// Fault is what is wrong with glue that is installed, and Cure what to do about it.
	Fault, Cure string
}

// curable is a fault that installing again does not mend.
type curable struct{ fault, cure string }

func (c curable) Error() string { return c.fault }

// Status inspects a target's files.
func (m *Machine) Status(name string) Status {
	t := m.target(name, Choices{})
	last := t.steps[len(t.steps)-1]
	status := Status{Found: t.found, File: m.short(last.path)}
	if status.Installed, _ = last.edit.inspect(peek(last.path)); !status.Installed {
		return status
	}
	for _, s := range t.steps {
		if err := s.fault(); err != nil {
			status.Fault, status.Cure = fmt.Sprintf("%s: %v", m.short(s.path), err), "run: aw install "+name
			if special, ok := errors.AsType[curable](err); ok {
				status.Cure = special.cure
			} else if _, err := s.edit.add(peek(s.path)); err != nil {
				status.Cure = "mend that file, then " + status.Cure
			}
			break
		}
	}
	return status
}

func (s step) fault() error {
	file, err := dotfile.Read(s.path)
	if err != nil {
		return err
	}
	if !file.Exists() {
		return errors.New("it is missing")
	}
	_, fault := s.edit.inspect(file.Text)
	return fault
}
