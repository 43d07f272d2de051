package setup

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/config"
	"aw/gen"
	"aw/wrap"
)

// eventsWithRules lists the values that an agent's rule file accepts for the field that names a hook's event.
func eventsWithRules(t *testing.T, agent string) (events []string) {
	t.Helper()
	rules, err := wrap.Rules(wrap.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules {
		match := regexp.MustCompile(`(?:^| )(?:hook_event_name|type)=(\S+)`).FindStringSubmatch(rule.Match)
		if rule.Agent == agent && rule.In == "hook" && match != nil {
			events = append(events, strings.Split(match[1], "|")...)
		}
	}
	return events
}

// installedEvents lists the events of an agent's hooks, or else the names of events that stand in its plugin.
func installedEvents(t *testing.T, a agent) (events []string) {
	t.Helper()
	if h, ok := a.report.(hooks); ok {
		for _, e := range h.events {
			events = append(events, e.name)
		}
		return events
	}
	plugin, err := gen.AgentPlugin(a.name)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`"([a-z]+(?:[._][a-z]+)+)"`).FindAllStringSubmatch(plugin, -1) {
		// A plugin listens to these only for the text that it adds to other events.
		if match[1] != "message.updated" && match[1] != "before_agent_start" {
			events = append(events, match[1])
		}
	}
	return events
}

func TestEachInstalledEventHasARule(t *testing.T) {
	for _, a := range agents() {
		if a.needsNothing != "" {
			continue
		}
		installed, known := installedEvents(t, a), eventsWithRules(t, a.name)
		if len(installed) == 0 {
			t.Errorf("%s sends no event", a.name)
		}
		for _, event := range installed {
			if !slices.Contains(known, event) {
				t.Errorf("%s sends %s, and its rule file has no rule for that", a.name, event)
			}
		}
	}
}

func TestEachTargetIsComplete(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	m, err := NewMachine(config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range Targets() {
		if target.Summary == "" || !strings.Contains(target.Help, "aw gen "+target.Name) || target.Gen == nil {
			t.Errorf("aw gen %s lacks its summary, its example or its output", target.Name)
		}
		if target.without == "" || target.examine == nil || target.next == "" && target.reload == nil {
			t.Errorf("%s does not say what is missed without it, how it is checked, or how a change takes effect", target.Name)
		}
		if l := target.locate(m, Choices{}); len(l.steps) == 0 || len(l.everywhere) == 0 {
			t.Errorf("%s has nothing to install or to uninstall", target.Name)
		}
	}
}
