package gen

import "aw/templates"

// Skill returns the SKILL.md that teaches an agent to hand work to others with aw.
func Skill() string {
	text, _ := templates.FS.ReadFile("agents/skill.md") // It is built in.
	return string(text)
}
