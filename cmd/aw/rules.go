package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"aw/wrap"
)

type rulesCmd struct {
	Agent string `arg:"" optional:"" help:"Only this agent's; generic for those that stand behind all."`
	JSON  bool   `help:"Print an array, with each rule's pattern."`
}

func (rulesCmd) Help() string {
	return `Your own rules go in rules/AGENT.toml in aw's config folder. A broken file is reported with its line and left out, and aw rules then exits 1.

Example:

	aw rules claude`
}

func (c rulesCmd) Run() error {
	rules, broken := wrap.Rules(settings().Wrap)
	var agents []string
	for _, rule := range rules {
		agents = append(agents, rule.Agent)
	}
	rules = slices.DeleteFunc(rules, func(r wrap.Rule) bool { return c.Agent != "" && !strings.EqualFold(r.Agent, c.Agent) })
	if len(rules) == 0 && broken == nil {
		return fmt.Errorf("%q has no rules of its own; these do: %s", c.Agent, strings.Join(slices.Compact(agents), ", "))
	}
	if err := printRules(rules, c.JSON); err != nil {
		return err
	}
	return broken
}

func printRules(rules []wrap.Rule, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(rules)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "AGENT\tRULE\tSAYS\tIN\tFROM")
	for _, r := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.Agent, r.ID, r.Says, r.In, r.Source)
	}
	return table.Flush()
}
