package setup

import "aw/cmd/internal/jsonedit"

func claude() agent {
	return agent{
		name:    "claude",
		summary: "Print the hooks for Claude Code's settings.",
		help: `The events are those of the claude on the PATH, or without one those that every version has.
To merge them into your settings, use aw install claude.

Example:

	claude --settings "$(aw gen claude)"`,
		dir:  func(m *Machine) string { return m.dir("CLAUDE_CONFIG_DIR", m.inHome(".claude")) },
		file: "settings.json",
		report: hooks{
			agent: "claude",
			// An event that Claude Code does not know stops its start with a dialog. The versions come from its changelog,
			// except that PostToolUseFailure has that of its first mention, and Interrupt the one that was recorded.
			events: []event{
				{"SessionStart", "1.0.62"}, {"UserPromptSubmit", ""}, {"PreToolUse", ""}, {"PermissionRequest", "2.0.45"},
				{"Notification", ""}, {"PostToolUse", ""}, {"PostToolUseFailure", "2.1.119"}, {"PreCompact", "2.1.76"},
				{"PostCompact", "2.1.76"}, {"Stop", ""}, {"StopFailure", "2.1.78"}, {"Interrupt", "2.1.358"}, {"SessionEnd", "1.0.85"},
			},
			timeout:   hookTimeoutS,
			offSwitch: jsonedit.Path{"disableAllHooks"}, offValue: true,
		},
		muteFiles: []string{"settings.json"},
		mute:      mute{setting: jsonedit.Path{"preferredNotifChannel"}, off: "notifications_disabled"},
	}
}
