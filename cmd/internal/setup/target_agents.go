package setup

import (
	"path/filepath"

	"aw/cmd/internal/jsonedit"
	"aw/gen"
)

// hookTimeoutS only guards against a stuck machine: aw hook ends within a second.
const hookTimeoutS = 5

func (m *Machine) claudeHooks() hooks {
	return hooks{
		agent: "claude",
		// An event that Claude Code does not know stops its start with a dialog. The versions are its
		// changelog's; for PostToolUseFailure that of the first mention, and for Interrupt the one recorded.
		events: []event{
			{"SessionStart", "1.0.62"}, {"UserPromptSubmit", ""}, {"PreToolUse", ""}, {"PermissionRequest", "2.0.45"},
			{"Notification", ""}, {"PostToolUse", ""}, {"PostToolUseFailure", "2.1.119"}, {"PreCompact", "2.1.76"},
			{"PostCompact", "2.1.76"}, {"Stop", ""}, {"StopFailure", "2.1.78"}, {"Interrupt", "2.1.358"}, {"SessionEnd", "1.0.85"},
		},
		handler:   handler{Type: "command", Command: hookCommand("claude"), Timeout: hookTimeoutS},
		version:   func() string { return m.Version("claude") },
		offSwitch: jsonedit.Path{"disableAllHooks"}, offValue: true,
	}
}

func geminiHooks() hooks {
	return hooks{
		agent: "gemini",
		// Every version that has hooks has all of these.
		events: []event{
			{name: "SessionStart"}, {name: "BeforeAgent"}, {name: "BeforeTool"}, {name: "Notification"},
			{name: "AfterTool"}, {name: "AfterAgent"}, {name: "SessionEnd"},
		},
		handler:   handler{Name: "aw", Type: "command", Command: hookCommand("gemini"), Timeout: hookTimeoutS * 1000},
		offSwitch: jsonedit.Path{"hooksConfig", "enabled"}, offValue: false,
	}
}

// agentSteps gives the step that makes an agent report, and the one that mutes it, if it has notifications.
func (m *Machine) agentSteps(name string) (report step, quiet *step) {
	plugin := ownFile{func() (string, error) { return gen.AgentPlugin(name) }}
	switch name {
	case "claude":
		settings := filepath.Join(m.dir("CLAUDE_CONFIG_DIR", m.inHome(".claude")), "settings.json")
		return step{path: settings, edit: m.claudeHooks()},
			&step{path: settings, edit: mute{setting: jsonedit.Path{"preferredNotifChannel"}, off: "notifications_disabled"}}
	case "gemini":
		settings := filepath.Join(m.dir("GEMINI_CLI_HOME", m.home), ".gemini", "settings.json")
		enabled := jsonedit.Path{"general", "enableNotifications"}
		return step{path: settings, edit: geminiHooks()}, &step{path: settings, edit: mute{setting: enabled, off: false, optIn: enabled}}
	case "opencode":
		dir := m.inConfigHome("opencode")
		settings := firstExisting(filepath.Join(dir, "tui.jsonc"), filepath.Join(dir, "tui.json"))
		attention := jsonedit.Path{"attention"}
		return step{path: filepath.Join(dir, "plugins", "aw.js"), edit: plugin},
			&step{path: settings, edit: mute{setting: attention.Child("notifications"), off: false, optIn: attention.Child("enabled")}}
	default:
		return step{path: filepath.Join(m.dir("PI_CODING_AGENT_DIR", m.inHome(".pi", "agent")), "extensions", "aw.js"), edit: plugin}, nil
	}
}

func (m *Machine) agent(name string, muted *bool) target {
	report, quiet := m.agentSteps(name)
	dir := filepath.Dir(report.path)
	if _, isPlugin := report.edit.(ownFile); isPlugin {
		dir = filepath.Dir(dir)
	}
	t := target{found: has(name, dir), steps: []step{report}, everywhere: []step{report}, next: "Restart " + name + "."}
	if quiet != nil {
		t.everywhere = append(t.everywhere, *quiet)
		if muted != nil {
			t.steps = append(t.steps, step{path: quiet.path, edit: quiet.edit, undo: !*muted})
		}
	}
	return t
}

// AgentGlue is what an install writes for an agent that has no settings yet.
func AgentGlue(name string) (string, error) {
	report, _ := (&Machine{versions: map[string]string{}}).agentSteps(name)
	return report.edit.add("")
}
