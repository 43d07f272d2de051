package setup

// One background server runs the hooks of every Codex with the environment of the first, so they would light the wrong tab.
func codex() agent {
	return agent{
		name:         "codex",
		needsNothing: "it reports its own state",
		dir:          func(m *Machine) string { return m.dir("CODEX_HOME", m.inHome(".codex")) },
		muteFiles:    []string{"config.toml"},
		mute:         tomlMute{table: "tui", key: "notifications"},
	}
}
