package gen

import (
	"fmt"
	"io/fs"
	"strings"

	"aw/templates"
)

const importSender = "import { sender } from \"./send.js\";\n"

// AgentPlugin returns an agent's plugin, such as that for "opencode" or "pi", as one JavaScript file.
func AgentPlugin(agent string) (string, error) {
	plugin, err := fs.ReadFile(templates.FS, "agents/"+agent+".js")
	if err != nil || !strings.Contains(string(plugin), importSender) {
		return "", fmt.Errorf("%q takes no plugin; aw gen --help lists the agents that do", agent)
	}
	send, err := fs.ReadFile(templates.FS, "agents/send.js")
	if err != nil {
		return "", err
	}
	// OpenCode calls every export as a plugin, so the shared part goes in without its own.
	shared := strings.TrimSuffix(string(send), "\nexport { sender };\n")
	return strings.Replace(string(plugin), importSender, shared, 1), nil
}
