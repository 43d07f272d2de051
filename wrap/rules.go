package wrap

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"aw/wrap/internal/detect"
)

// Executables lists the programs that have rules of their own.
func Executables(opts Options) []string {
	var names []string
	for _, agent := range detect.Open(opts.RulesDir).Identities() {
		names = append(names, agent.Commands...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Rule describes one active rule.
type Rule struct {
	Agent string `json:"agent"`
	ID    string `json:"id"`
	Says  string `json:"says"`
	// In is a region of the screen, or "hook".
	In    string `json:"in"`
	Match string `json:"match"`
	// Source is "built-in", or the user's file.
	Source string `json:"source"`
}

// Rules lists each agent's own rules in the order in which they are tried. The error names the user's files that
// were left out; the list stands without them.
func Rules(opts Options) ([]Rule, error) {
	catalog := detect.Open(opts.RulesDir)
	var rules []Rule
	for _, name := range catalog.Names() {
		agent := catalog.Agent(name)
		for _, r := range agent.Rules {
			rules = append(rules, Rule{name, r.ID, string(r.Says), string(r.In), r.Match.String(), r.Source})
		}
		for _, s := range agent.Subjects {
			rules = append(rules, Rule{name, s.ID, "subject", string(s.In), s.Match.String(), s.Source})
		}
		for _, a := range agent.Answers {
			rules = append(rules, Rule{name, a.ID, "answer", string(detect.InScreen), a.Match.String(), a.Source})
		}
		for _, e := range agent.Hooks.Events {
			var conditions []string
			for field, value := range e.When {
				conditions = append(conditions, fmt.Sprintf("%s=%s", field, value))
			}
			slices.Sort(conditions)
			rules = append(rules, Rule{name, e.ID, string(e.Says), "hook", strings.Join(conditions, " "), e.Source})
		}
	}
	return rules, errors.Join(catalog.Problems...)
}
