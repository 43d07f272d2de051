package main

import (
	"fmt"
	"slices"
	"strings"

	"aw/cmd/internal/config"
	"aw/cmd/internal/manual"
	"aw/cmd/internal/setup"
	"aw/emit"
	"aw/wrap"

	"github.com/alecthomas/kong"
)

// quickComplete is `aw complete WORD...`, which only the completion scripts call. The last word is the one being typed.
func quickComplete(words []string) (handled bool, err error) {
	_, err = fmt.Print(manual.Complete(newParser(wholeGrammar()).Model, words, valuesOf))
	return true, err
}

// valuesOf knows, by its name, what an argument or a flag can be.
func valuesOf(command *kong.Node, value *kong.Value) manual.Answer {
	switch value.Name {
	case "file", "record", "cwd":
		return manual.Answer{Files: true}
	case "target":
		return manual.Words(setup.Names()...)
	case "word", "state", "until":
		var states []string
		for _, spec := range emit.States() {
			states = append(states, string(spec.State))
		}
		return manual.Words(states...)
	case "agent":
		return knownAgents()
	case "name":
		if command.Name == "var" {
			return manual.Words("attention", "aw_info", "aw_state", "running", "spinner")
		}
		if value.Flag == nil {
			return runningAgents()
		}
	}
	return manual.Answer{}
}

// knownAgents ignores errors, because a message would land in the middle of the line being typed.
func knownAgents() manual.Answer {
	cfg, _ := config.Load()
	rules, _ := wrap.Rules(cfg.Wrap)
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Agent)
	}
	return manual.Words(slices.Compact(names)...)
}

func runningAgents() (answer manual.Answer) {
	agents, _ := wrap.List()
	uses := map[string]int{}
	for _, agent := range agents {
		for _, word := range []string{agent.Branch, agent.Name, agent.Agent} {
			uses[strings.ToLower(word)]++
		}
	}
	offer := func(word string, about ...string) {
		about = slices.DeleteFunc(about, func(text string) bool { return text == "" })
		answer.Choices = append(answer.Choices, manual.Choice{Word: word, Help: strings.Join(about, " · ")})
	}
	for _, agent := range agents {
		offer(agent.Name, string(agent.State), agent.Branch, agent.Title)
		if agent.Branch != "" && uses[strings.ToLower(agent.Branch)] == 1 {
			offer(agent.Branch, string(agent.State), agent.Name, agent.Title)
		}
	}
	return answer
}
