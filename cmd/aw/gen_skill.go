package main

import (
	"os"

	"aw/gen"
)

type genSkillCmd struct{}

func (genSkillCmd) Help() string {
	return `To give it to the agents that you have, use aw install --skill.

Example:

	aw gen skill > .agents/skills/aw/SKILL.md`
}

func (genSkillCmd) Run() error {
	_, err := os.Stdout.WriteString(gen.Skill())
	return err
}
