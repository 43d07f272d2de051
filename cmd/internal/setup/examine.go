package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aw/cmd/internal/dotfile"
)

// Level is how bad a finding is.
type Level int

// Warn is for something optional, or for something that the user may have meant.
const (
	OK Level = iota
	Warn
	Fail
)

// Finding is one thing that was checked. Each that is not OK has a cure.
type Finding struct {
	Level        Level
	Detail, Cure string
	// isOffered says that install offers the cure, so it need not warn as well.
	isOffered bool
}

func warning(detail, cure string) Finding { return Finding{Level: Warn, Detail: detail, Cure: cure} }
func failure(detail, cure string) Finding { return Finding{Level: Fail, Detail: detail, Cure: cure} }

// switchTabsOff and otherKey are cures that all hosts share.
const switchTabsOff = "set tabs.enabled = false in aw's config"

func otherKey(action, host string) string {
	return fmt.Sprintf(`set keys.%s in aw's config to another key or to "", then run: aw install %s`, action, host)
}

// splitAtCure makes a finding out of text in which the cure follows the fault.
func splitAtCure(level Level, text string) Finding {
	for _, separator := range []string{"; ", ". "} {
		if detail, cure, found := strings.Cut(text, separator); found {
			return Finding{Level: level, Detail: detail, Cure: cure}
		}
	}
	return Finding{Level: level, Detail: text, Cure: "see troubleshooting.md in aw's manual"}
}

// Situation is where aw doctor runs. Install examines with the zero value, which asks and starts nothing.
type Situation struct {
	// Terminal names the host whose window this is, if that is on this machine.
	Terminal string
	// IsCertain says that more than $TERM speaks for Terminal.
	IsCertain bool
	InTmux    bool
}

// Examine checks a target's files, and then their effect. It finds nothing for a program that the user does not have.
func (m *Machine) Examine(t Target, situation Situation) []Finding {
	l := t.locate(m, Choices{})
	loader, install := l.steps[len(l.steps)-1], "run: aw install "+t.Name
	installed, _ := loader.edit.inspect(textOf(loader.path))
	switch {
	case installed:
	case t.isLoaded != nil && t.isLoaded(m):
		elsewhere := warning("the glue is running, but "+m.short(loader.path)+" does not load it", "unless you load it from another file, "+install)
		return withoutFalseOK(append([]Finding{elsewhere}, t.examine(m, situation)...))
	case t.Name == situation.Terminal:
		return []Finding{failure("no glue in "+m.short(loader.path)+", so "+t.without, install)}
	case l.found || t.Name == filepath.Base(os.Getenv("SHELL")):
		return []Finding{warning("not set up; "+t.without, install)}
	default:
		return nil
	}
	findings := []Finding{{Detail: "set up and current in " + m.short(loader.path)}}
	for _, s := range l.steps {
		if err := s.fault(); err != nil {
			findings = []Finding{m.explain(s, err, install)}
			break
		}
	}
	if findings[0].Level == Fail {
		return findings
	}
	if findings[0].Level == OK && t.isLoaded == nil {
		findings[0].Detail += "; only the file was checked"
	}
	return withoutFalseOK(append(findings, t.examine(m, situation)...))
}

// withoutFalseOK drops each "ok" that stands beside a failure, where it would say that the target works.
func withoutFalseOK(findings []Finding) []Finding {
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Level == Fail }) {
		return slices.DeleteFunc(findings, func(f Finding) bool { return f.Level == OK })
	}
	return findings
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

// explain gives the cure for what is wrong with one file.
func (m *Machine) explain(s step, fault error, install string) Finding {
	finding := failure(fmt.Sprintf("%s: %v", m.short(s.path), fault), install)
	if manual, ok := errors.AsType[manualFault](fault); ok {
		finding.Cure = manual.cure
	} else if _, err := s.edit.add(textOf(s.path)); err != nil {
		finding.Cure = "mend that file, then " + install
	} else if _, ok := errors.AsType[mildFault](fault); ok {
		finding.Level = Warn
	}
	return finding
}
