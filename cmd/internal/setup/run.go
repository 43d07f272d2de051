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
	// changed has the names of the targets whose files have been written.
	changed map[string]bool
	// unfinished has the names of those that are left to the user.
	unfinished  []string
	hasRemarked bool
}

// Run shows the change, asks, makes it, and has the running programs take it up.
func (m *Machine) Run(request Request) error {
	targets, err := named(request.Targets, request.Uninstall || request.Choices.MuteAgents != nil || request.Choices.Skill != nil)
	if err != nil {
		return UsageError{err}
	}
	s := &session{Machine: m, Request: request, changed: map[string]bool{}}
	if len(targets) == 0 {
		targets = slices.DeleteFunc(withExtras(), func(t Target) bool { return !s.Uninstall && !t.locate(m, Choices{}).found })
	}
	if len(targets) == 0 {
		return fmt.Errorf("found nothing to set up; name a target: %s", strings.Join(Names(), ", "))
	}
	declined, err := s.confirmAndApply(s.preview(targets, s.Choices))
	switch {
	case err != nil:
		return err
	case s.Uninstall && len(s.changed) > 0:
		s.unloadRunning(targets)
	case !s.Uninstall && !declined:
		if err := s.makeOffers(targets); err != nil {
			return err
		}
		if !s.DryRun {
			s.takeEffect(targets)
			s.sayWhatIsNext(targets)
		}
	}
	if len(s.unfinished) > 0 {
		return fmt.Errorf("not finished: %s (see above)", strings.Join(slices.Compact(s.unfinished), ", "))
	}
	return nil
}

// preview shows each target's plan, and returns those with a change that aw can make.
func (s *session) preview(targets []Target, choices Choices) (pending []Target) {
	store, shown := dotfile.OpenStore(s.stateDir), false
	for _, t := range targets {
		p, isPending := s.plan(t.locate(s.Machine, choices), s.Uninstall, store), false
		for _, c := range p.changes {
			if err := c.File.Writable(); err != nil {
				s.leaveToUser(t.Name, c, err)
				continue
			}
			s.showChange(s.Out, t.Name, c, s.DryRun)
			isPending = true
		}
		if isPending {
			pending = append(pending, t)
		}
		switch {
		case p.err != nil:
			s.fail(t.Name, p.err)
		case len(p.changes) > 0:
		case !s.Uninstall:
			fmt.Fprintf(s.Out, "%s: up to date\n", t.Name)
		default:
			continue
		}
		shown = true
	}
	if !shown {
		fmt.Fprintln(s.Out, "Nothing to uninstall.")
	}
	return pending
}

func (s *session) fail(name string, err error) {
	fmt.Fprintf(s.Out, "%s: cannot change %v\n", name, err)
	s.unfinished = append(s.unfinished, name)
}

func (s *session) leaveToUser(name string, c *change, reason error) {
	s.showByHand(s.Out, name, c, reason)
	s.unfinished = append(s.unfinished, name)
}

func (s *session) confirmAndApply(pending []Target) (declined bool, err error) {
	switch {
	case len(pending) == 0 && !s.DryRun && dotfile.OpenStore(s.stateDir).NeedsCleanUp():
		return false, s.apply(nil, s.Choices)
	case len(pending) == 0:
		return false, nil
	case s.DryRun:
		fmt.Fprintln(s.Out, "\nDry run: nothing was changed.")
		return false, nil
	case s.Yes:
	case s.Ask == nil:
		return false, errors.New("nothing was changed, as there is no terminal to ask on; add --yes")
	case !s.Ask("Make these changes?"):
		fmt.Fprintln(s.Out, "Nothing was changed. To choose among the targets, name them.")
		return true, nil
	}
	fmt.Fprintln(s.Out)
	return false, s.apply(pending, s.Choices)
}

// apply plans again under the lock, since the files may have changed while the user was reading.
func (s *session) apply(targets []Target, choices Choices) error {
	store, unlock, err := dotfile.LockStore(s.stateDir)
	if err != nil {
		return err
	}
	defer unlock()
	for _, t := range targets {
		p := s.plan(t.locate(s.Machine, choices), s.Uninstall, store)
		if p.err != nil && !slices.Contains(s.unfinished, t.Name) {
			s.fail(t.Name, p.err)
		}
		s.applyPlan(t.Name, p, store)
	}
	return store.CleanUp()
}

func (s *session) applyPlan(name string, p plan, store *dotfile.Store) {
	for _, c := range p.changes {
		if c.File.Writable() != nil {
			continue // The preview has said what to do.
		}
		backup, err := store.Apply(c.Change)
		if err != nil {
			s.leaveToUser(name, c, err)
			return
		}
		verb := "Wrote"
		if c.Delete {
			verb = "Deleted"
		}
		if backup != "" {
			backup = " (backup: " + s.short(backup) + ")"
		}
		fmt.Fprintf(s.Out, "%s %s%s\n", verb, s.short(c.path), backup)
		s.changed[name] = true
	}
}
