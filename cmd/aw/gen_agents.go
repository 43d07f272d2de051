package main

import (
	"fmt"

	"aw/cmd/internal/setup"
)

type (
	genClaudeCmd   struct{}
	genGeminiCmd   struct{}
	genOpenCodeCmd struct{}
	genPiCmd       struct{}
)

func (genClaudeCmd) Help() string {
	return `The events are those of the claude on the PATH, or without one those that every version has.
To merge them into your settings, use aw install claude.

Example:

	claude --settings "$(aw gen claude)"`
}

func (genGeminiCmd) Help() string {
	return `To merge the hooks into your settings, use aw install gemini.

Example:

	aw gen gemini | jq .hooks`
}

func (genOpenCodeCmd) Help() string {
	return `Example:

	aw gen opencode > ~/.config/opencode/plugins/aw.js`
}

func (genPiCmd) Help() string {
	return `Example:

	aw gen pi > ~/.pi/agent/extensions/aw.js`
}

func (genClaudeCmd) Run() error   { return printAgentGlue("claude") }
func (genGeminiCmd) Run() error   { return printAgentGlue("gemini") }
func (genOpenCodeCmd) Run() error { return printAgentGlue("opencode") }
func (genPiCmd) Run() error       { return printAgentGlue("pi") }

func printAgentGlue(agent string) error {
	text, err := setup.AgentGlue(agent)
	if err == nil {
		_, err = fmt.Print(text)
	}
	return err
}
