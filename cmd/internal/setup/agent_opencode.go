package setup

import "aw/cmd/internal/jsonedit"

func openCode() agent {
	return agent{
		name:    "opencode",
		summary: "Print the plugin for OpenCode.",
		help: `Example:

	aw gen opencode > ~/.config/opencode/plugins/aw.js`,
		dir:       func(m *Machine) string { return m.inConfigHome("opencode") },
		file:      "plugins/aw.js",
		report:    plugin("opencode"),
		muteFiles: []string{"tui.jsonc", "tui.json"},
		mute:      mute{setting: jsonedit.Path{"attention", "notifications"}, off: false, optIn: jsonedit.Path{"attention", "enabled"}},
	}
}
