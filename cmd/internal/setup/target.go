package setup

import (
	"fmt"
	"slices"
	"strings"
)

// Choices are the answers to the offers. A nil one leaves things as they are.
type Choices struct {
	WrapAgents *bool
	MuteAgents *bool
}

// target is what aw keeps in the files of one program.
type target struct {
	name  string
	found bool
	// steps are in the order of installing: a file before the line that loads it.
	steps []step
	// everywhere has, in the same order, each place that an install may have written to.
	everywhere []step
	// next tells the user how the change takes effect.
	next string
}

// Names lists the targets.
func Names() []string {
	return []string{"wezterm", "kitty", "tmux", "fish", "zsh", "bash", "claude", "gemini", "opencode", "pi"}
}

// checkNames returns the targets that the user means, each once.
func checkNames(typed []string) ([]string, error) {
	var names []string
	for _, word := range typed {
		name := strings.ToLower(word)
		switch {
		case name == "codex":
			return nil, fmt.Errorf("%s needs no hooks, as it reports its own state; run it as: aw wrap codex", name)
		case !slices.Contains(Names(), name):
			return nil, fmt.Errorf("%q is not a target; use one of %s", word, strings.Join(Names(), ", "))
		case !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names, nil
}

func (m *Machine) target(name string, choices Choices) target {
	var t target
	switch name {
	case "wezterm":
		t = m.wezTerm()
	case "kitty":
		t = m.kitty()
	case "tmux":
		t = m.tmux()
	case "fish", "zsh", "bash":
		t = m.shell(name, choices.WrapAgents)
	default:
		t = m.agent(name, choices.MuteAgents)
	}
	t.name = name
	return t
}

// undoSteps take out whatever any install put in, the last thing first.
func (t target) undoSteps() []step {
	var steps []step
	for _, s := range slices.Backward(t.everywhere) {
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
