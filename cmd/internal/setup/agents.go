package setup

import (
	"os"
	"path/filepath"

	"aw/cmd/internal/config"
	"aw/gen"
)

// agents is the table of the agents that can report their own events. Each entry has a file of its own.
// What the events mean is in the agent's rule file, and an agent that is only read from its screen needs no entry.
func agents() []agent {
	return []agent{claude(), codex(), gemini(), openCode(), pi()}
}

type agent struct {
	name string
	// needsNothing, if set, says why the agent gets no hooks. Only its mute and its skill are then used.
	needsNothing string
	// summary and help describe `aw gen NAME`.
	summary, help string
	// dir is the agent's config folder. Each of these agents loads the skills in it.
	dir func(*Machine) string
	// report is the edit that makes the agent send its events, and file is where it goes in dir.
	report edit
	file   string
	// mute, if the agent has notifications, switches them off in the first of muteFiles that exists in dir.
	mute      edit
	muteFiles []string
	// oldest, if set, is the first version that works, and olderFault is what goes wrong before it.
	oldest, olderFault string
}

// plugin is the file that gen makes of templates/agents/NAME.js.
func plugin(name string) edit {
	return ownFile{func() (string, error) { return gen.AgentPlugin(name) }}
}

func (a agent) target() Target {
	return Target{
		Name: a.name, Summary: a.summary, Help: a.help,
		Gen:     printing(func(config.Config) (string, error) { return a.report.add("") }),
		without: "it shows only under aw wrap",
		next:    "Restart any running %s.",
		locate:  a.locate,
		examine: a.examine,
	}
}

func (a agent) locate(m *Machine, choices Choices) layout {
	dir := a.dir(m)
	l := layout{found: hasProgram(a.name, dir)}
	if a.report != nil {
		report := step{path: filepath.Join(dir, a.file), edit: a.report}
		l.steps, l.everywhere = []step{report}, []step{report}
	}
	// A skill that is there is kept up to date.
	skill := step{path: filepath.Join(dir, "skills", "aw", "SKILL.md"), edit: ownFile{func() (string, error) { return gen.Skill(), nil }}}
	present, _ := os.ReadFile(skill.path)
	if l.everywhere = append(l.everywhere, skill); choices.Skill != nil || isOwn(string(present)) {
		skill.undo = choices.Skill != nil && !*choices.Skill
		l.steps = append(l.steps, skill)
	}
	if a.mute == nil {
		return l
	}
	var files []string
	for _, file := range a.muteFiles {
		files = append(files, filepath.Join(dir, file))
	}
	muting := step{path: firstExisting(files...), edit: a.mute}
	l.everywhere = append(l.everywhere, muting)
	if choices.MuteAgents != nil {
		muting.undo = !*choices.MuteAgents
		l.steps = append(l.steps, muting)
	}
	return l
}

func (a agent) examine(*Machine, Situation) []Finding {
	if a.oldest == "" {
		return nil
	}
	if version := Version(a.name); version != "" && Older(version, a.oldest) {
		return []Finding{failure("version "+version+" "+a.olderFault, "upgrade "+a.name+" to "+a.oldest+" or later")}
	}
	return nil
}
