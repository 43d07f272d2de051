// Package setup puts aw's glue into the user's files, checks that it has taken effect, and takes it out again.
//
// It has three tables: hosts.go, shells.go and agents.go. Install, uninstall, doctor, gen, focus and the help all read them.
package setup

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"aw/cmd/internal/config"
)

// Target is a program that aw sets up.
type Target struct {
	// Name is what the user types, and the name of the program's executable.
	Name string
	// Summary and Help describe `aw gen NAME`.
	Summary, Help string
	// Gen writes the glue for `aw gen NAME`. The report is for the user, and is usually empty.
	Gen     func(out *os.File, cfg config.Config) (report string, err error)
	IsShell bool

	// without completes the sentence "not set up; ...". It says what the user misses until the target is set up.
	without string
	// next says how a change takes effect. Its %s stands for the names of all targets that share the sentence.
	next string
	// locate finds the target's files on this machine.
	locate func(*Machine, Choices) layout
	// reload, if set, makes the running programs use the installed glue. It returns a sentence for each that now does.
	reload func(m *Machine, changed bool) ([]string, error)
	// unload, if set, takes the glue out of the running programs. It returns a sentence for each that had it.
	unload func(*Machine) ([]string, error)
	// isLoaded, if set, reports whether a running program has some glue of aw's, wherever that came from.
	isLoaded func(*Machine) bool
	// examine checks the effect of glue whose files are in order.
	examine func(*Machine, Situation) []Finding
}

// layout is what aw keeps in the files of one target.
type layout struct {
	// found says that the user has the program.
	found bool
	// steps are in the order of installing: a file comes before the line that loads it.
	steps []step
	// everywhere has, in the same order, each place that an install may have written to.
	everywhere []step
}

// Choices are the answers to the offers. A nil one leaves things as they are.
type Choices struct {
	WrapAgents, MuteAgents, ShowLoneTab, Skill *bool
}

// Targets lists the hosts, then the shells, then the agents.
func Targets() []Target {
	var targets []Target
	for _, host := range Hosts() {
		targets = append(targets, host.Target)
	}
	for _, shell := range shells() {
		targets = append(targets, shell.target())
	}
	for _, agent := range agents() {
		if agent.needsNothing == "" {
			targets = append(targets, agent.target())
		}
	}
	return targets
}

// withExtras adds to Targets the agents that need no glue, but can be muted or given the skill.
func withExtras() []Target {
	targets := Targets()
	for _, agent := range agents() {
		if agent.needsNothing != "" && agent.mute != nil {
			targets = append(targets, agent.target())
		}
	}
	return targets
}

// Names lists the names of Targets.
func Names() []string { return namesOf(Targets()) }

func namesOf(targets []Target) []string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = t.Name
	}
	return names
}

// named returns the targets that the user means, each once. One that needs no glue needs a request that is about its extras.
func named(typed []string, aboutExtras bool) ([]Target, error) {
	all := withExtras()
	var targets []Target
	for _, word := range typed {
		name := strings.ToLower(word)
		for _, agent := range agents() {
			if agent.name == name && agent.needsNothing != "" && !aboutExtras {
				return nil, fmt.Errorf("%s needs no hooks, as %s; run it as: aw wrap %[1]s", name, agent.needsNothing)
			}
		}
		i := slices.Index(namesOf(all), name)
		if i < 0 {
			return nil, fmt.Errorf("%q is not a target; use one of %s", word, strings.Join(Names(), ", "))
		}
		if !slices.Contains(namesOf(targets), name) {
			targets = append(targets, all[i])
		}
	}
	return targets, nil
}

// printing makes a Target's Gen out of a function that returns the glue.
func printing(glue func(config.Config) (string, error)) func(*os.File, config.Config) (string, error) {
	return func(out *os.File, cfg config.Config) (string, error) {
		text, err := glue(cfg)
		if err == nil {
			_, err = out.WriteString(text)
		}
		return "", err
	}
}

// undoSteps take out whatever any install has put in, in reverse order.
func (l layout) undoSteps() []step {
	var steps []step
	for _, s := range slices.Backward(l.everywhere) {
		s.undo = true
		steps = append(steps, s)
	}
	return steps
}

func inEach(paths []string, e edit) []step {
	steps := make([]step, len(paths))
	for i, path := range paths {
		steps[i] = step{path: path, edit: e}
	}
	return steps
}
