package setup

func pi() agent {
	return agent{
		name:    "pi",
		summary: "Print the extension for pi.",
		help: `Example:

	aw gen pi > ~/.pi/agent/extensions/aw.js`,
		dir:        func(m *Machine) string { return m.dir("PI_CODING_AGENT_DIR", m.inHome(".pi", "agent")) },
		file:       "extensions/aw.js",
		report:     plugin("pi"),
		oldest:     "0.80.4",
		olderFault: "has no event agent_settled, so a turn's end goes unreported",
	}
}
