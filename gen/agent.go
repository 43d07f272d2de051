package gen

import (
	"fmt"
	"io/fs"
	"strings"

	"aw/templates"
)

// AgentPlugin returns the plugin for "opencode" or the extension for "pi", as one JavaScript file.
func AgentPlugin(agent string) (string, error) {
	if agent != "opencode" && agent != "pi" {
		return "", fmt.Errorf("%q takes no plugin; use opencode or pi", agent)
	}
	plugin, err := fs.ReadFile(templates.FS, "agents/"+agent+".js")
	if err != nil {
		return "", err
	}
	send, err := fs.ReadFile(templates.FS, "agents/send.js")
	if err != nil {
		return "", err
	}
	// OpenCode calls every export as a plugin, so the shared part goes in without its own.
	shared := strings.TrimSuffix(string(send), "\nexport { sender };\n")
	return strings.Replace(string(plugin), "import { sender } from \"./send.js\";\n", shared, 1), nil
}
