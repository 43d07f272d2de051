package setup

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"aw/cmd/internal/dotfile"
)

// Request is one run of aw install or aw uninstall.
type Request struct {
	Uninstall bool
	// Targets may be empty, for all that are found.
	Targets []string
	Choices Choices
	Yes     bool
	DryRun  bool
	Out     io.Writer
	// Ask puts a question to the user. It is nil where there is no terminal.
	Ask func(question string) bool
}

// UsageError is a request that can never work.
type UsageError struct{ error }

// session is a request under way.
type session struct {
	*Machine
	Request
	// unfinished lists the targets that are left to the user.
	unfinished []string
}

// Run shows the change, asks, and makes it.
func (m *Machine) Run(request Request) error {
	names, err := checkNames(request.Targets)
	if err != nil {
		return UsageError{err}
	}
	s := &session{Machine: m, Request: request}
	if len(names) == 0 {
		if names = s.defaultNames(); len(names) == 0 {
			return fmt.Errorf("found nothing to set up; name a target: %s", strings.Join(Names(), ", "))
		}
	}
	pending := s.preview(names, s.Choices)
	changed, err := s.confirmAndApply(pending)
	if err != nil {
		return err
	}
	if s.Uninstall && len(changed) > 0 {
		fmt.Fprintln(s.Out, "\nPrograms that are running keep aw until you restart them.")
	}
	if !s.Uninstall && (len(changed) > 0 || len(pending) == 0 || s.DryRun) {
		if err := s.makeOffers(names, changed); err != nil {
			return err
		}
		s.sayWhatIsNext(changed)
	}
	if len(s.unfinished) > 0 {
		return fmt.Errorf("not finished: %s (see above)", strings.Join(slices.Compact(s.unfinished), ", "))
	}
	return nil
}

func (s *session) defaultNames() []string {
	return slices.DeleteFunc(Names(), func(name string) bool { return !s.Uninstall && !s.target(name, Choices{}).found })
}

// preview shows each target's plan, and returns the names of those with a change that aw can make.
func (s *session) preview(names []string, choices Choices) (pending []string) {
	store, shown := dotfile.OpenStore(s.stateDir()), false
	for _, name := range names {
		p := s.plan(s.target(name, choices), s.Uninstall, store)
		for _, c := range p.changes {
			if err := c.File.Writable(); err != nil {
				s.leaveToUser(name, c, err)
				continue
			}
			s.showChange(s.Out, name, c, s.DryRun)
			pending = append(pending, name)
		}
		switch {
		case p.err != nil:
			s.fail(name, p.err)
		case len(p.changes) > 0:
		case !s.Uninstall:
			fmt.Fprintf(s.Out, "%s: up to date\n", name)
		default:
			continue
		}
		shown = true
	}
	if !shown {
		fmt.Fprintln(s.Out, "Nothing to uninstall.")
	}
	return slices.Compact(pending)
}

func (s *session) fail(name string, err error) {
	fmt.Fprintf(s.Out, "%s: cannot change %v\n", name, err)
	s.unfinished = append(s.unfinished, name)
}

func (s *session) leaveToUser(name string, c *change, reason error) {
	s.showByHand(s.Out, name, c, reason)
	s.unfinished = append(s.unfinished, name)
}

func (s *session) confirmAndApply(pending []string) (changed []target, err error) {
	switch {
	case len(pending) == 0 && !s.DryRun && dotfile.OpenStore(s.stateDir()).IsUntidy():
		return s.apply(nil, s.Choices)
	case len(pending) == 0:
		return nil, nil
	case s.DryRun:
		fmt.Fprintln(s.Out, "\nDry run: nothing was changed.")
		return nil, nil
	case s.Yes:
	case s.Ask == nil:
		return nil, errors.New("nothing was changed, as there is no terminal to ask on; add --yes")
	case !s.Ask("Make these changes?"):
		fmt.Fprintln(s.Out, "Nothing was changed. To choose among the targets, name them.")
		return nil, nil
	}
	fmt.Fprintln(s.Out)
	return s.apply(pending, s.Choices)
}

// apply plans again under the lock, since the files may have changed while the user was reading.
func (s *session) apply(names []string, choices Choices) (changed []target, err error) {
	store, unlock, err := dotfile.LockStore(s.stateDir())
	if err != nil {
		return nil, err
	}
	defer unlock()
	for _, name := range names {
		p := s.plan(s.target(name, choices), s.Uninstall, store)
		if p.err != nil && !slices.Contains(s.unfinished, name) {
			s.fail(name, p.err)
		}
		if s.applyPlan(p, store) {
			changed = append(changed, p.target)
		}
	}
	return changed, store.Tidy()
}

func (s *session) applyPlan(p plan, store *dotfile.Store) (changed bool) {
	for _, c := range p.changes {
		if c.File.Writable() != nil {
			continue // The preview has said what to do.
		}
		backup, err := store.Apply(c.Change)
		if err != nil {
			s.leaveToUser(p.target.name, c, err)
			return false
		}
		verb := "Wrote"
		if c.Delete {
			verb = "Deleted"
		}
		if backup != "" {
			backup = " (backup: " + s.short(backup) + ")"
		}
		fmt.Fprintf(s.Out, "%s %s%s\n", verb, s.short(c.path), backup)
		changed = true
	}
	return changed
}

func (s *session) sayWhatIsNext(changed []target) {
	if len(changed) == 0 {
		return
	}
	fmt.Fprintln(s.Out, "\nNext:")
	for _, t := range changed {
		fmt.Fprintln(s.Out, " ", t.next)
	}
	if !has("aw") {
		fmt.Fprintln(s.Out, "  Put aw on your PATH: the shells, tmux and the agents look for it there.")
	}
	fmt.Fprintln(s.Out, "  Check it all with: aw doctor")
}
