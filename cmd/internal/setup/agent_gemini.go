package setup

import (
	"path/filepath"

	"aw/cmd/internal/jsonedit"
)

func gemini() agent {
	notifications := jsonedit.Path{"general", "enableNotifications"}
	return agent{
		name:    "gemini",
		summary: "Print the hooks for Gemini CLI's settings.",
		help: `To merge the hooks into your settings, use aw install gemini.

Example:

	aw gen gemini | jq .hooks`,
		dir:  func(m *Machine) string { return filepath.Join(m.dir("GEMINI_CLI_HOME", m.home), ".gemini") },
		file: "settings.json",
		report: hooks{
			agent: "gemini",
			// Every version that has hooks has all of these.
			events: []event{
				{name: "SessionStart"}, {name: "BeforeAgent"}, {name: "BeforeTool"}, {name: "Notification"},
				{name: "AfterTool"}, {name: "AfterAgent"}, {name: "SessionEnd"},
			},
			label:     "aw",
			timeout:   hookTimeoutS * 1000,
			offSwitch: jsonedit.Path{"hooksConfig", "enabled"}, offValue: false,
		},
		muteFiles: []string{"settings.json"},
		mute:      mute{setting: notifications, off: false, optIn: notifications},
	}
}
