package setup

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"aw/cmd/internal/dotfile"
)

// plan is what running one target's steps would do.
type plan struct {
	changes []*change
	// err names a file that stands in the way.
	err error
}

// change is all that happens to one file.
type change struct {
	dotfile.Change
	path string
	// own says that the file is aw's, not the user's.
	own bool
	// edits are those that were applied to the text.
	edits []edit
}

func (c *change) isNeeded() bool { return c.Text != c.File.Text }

// plan works out the steps in memory. An install is all or nothing; an uninstall does what it can.
func (m *Machine) plan(l layout, uninstall bool, store *dotfile.Store) (p plan) {
	steps := l.steps
	if uninstall {
		steps = l.undoSteps()
	}
	for _, s := range steps {
		if err := p.take(s, store); err != nil {
			p.err = errors.Join(p.err, fmt.Errorf("%s: %w", m.short(s.path), err))
			if !uninstall {
				return plan{err: p.err}
			}
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(c *change) bool { return !c.isNeeded() })
	for _, c := range p.changes {
		c.deleteIfEmpty(store)
	}
	return p
}

func (p *plan) take(s step, store *dotfile.Store) error {
	c, err := p.changeOf(s)
	if err != nil {
		if s.undo && (errors.Is(err, dotfile.ErrNotText) || errors.Is(err, syscall.ENOTDIR)) {
			return nil // aw cannot have written to it.
		}
		return err
	}
	c.edits = append(c.edits, s.edit)
	if s.undo {
		without, err := s.edit.remove(c.Text, store.Before(s.recordKey()))
		if err == nil {
			c.Text, c.Forget = without, append(c.Forget, s.recordKey())
		}
		return err
	}
	with, err := s.edit.add(c.Text)
	if err != nil || with == c.Text {
		return err
	}
	if !c.own {
		if c.Remember[s.recordKey()], err = s.edit.remove(c.Text, store.Before(s.recordKey())); err != nil {
			return err
		}
	}
	c.Text = with
	return nil
}

func (p *plan) changeOf(s step) (*change, error) {
	file, err := dotfile.Read(s.path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.changes, func(c *change) bool { return c.File.Real == file.Real }); i >= 0 {
		return p.changes[i], nil
	}
	_, own := s.edit.(ownFile)
	c := &change{path: s.path, own: own, Change: dotfile.Change{File: file, Text: file.Text, Remember: map[string]string{}}}
	p.changes = append(p.changes, c)
	return c, nil
}

// deleteIfEmpty deletes a file that held nothing but aw's, unless aw found it there empty.
func (c *change) deleteIfEmpty(store *dotfile.Store) {
	key := c.path + " was empty"
	switch {
	case c.Text == "":
		c.Delete, c.Forget = store.Before(key) == nil, append(c.Forget, key)
	case !c.File.Exists():
		c.Forget = append(c.Forget, key)
	case c.File.Text == "":
		c.Remember[key] = ""
	}
}
