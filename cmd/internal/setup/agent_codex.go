package setup

// One background server runs the hooks of every Codex with the environment of the first, so they would light the wrong tab.
func codex() agent {
	return agent{name: "codex", needsNothing: "it reports its own state"}
}
