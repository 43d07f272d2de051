package deck

import (
	"cmp"
	"strings"

	"aw/emit"
	"aw/wrap"
)

// serverOf names an agent's tmux server: it is $TMUX without the session at its end.
func serverOf(agent wrap.Agent) string {
	variable := agent.Place["TMUX"]
	return variable[:max(strings.LastIndexByte(variable, ','), 0)]
}

// tmuxSessions returns the name of each agent's tmux session, by its process id. It asks each server once.
// Only a pane that shows something counts, because a terminal that was started from tmux inherits its variables.
func tmuxSessions(agents []wrap.Agent) (sessions map[int]string, failure error) {
	sessions, byServer := map[int]string{}, map[string]map[string]string{}
	for _, agent := range agents {
		server := emit.TmuxOf(agent.Place["TMUX"])
		if server == nil {
			continue
		}
		byPane, asked := byServer[serverOf(agent)]
		if !asked {
			var err error
			byPane, err = server.Sessions()
			byServer[serverOf(agent)], failure = byPane, cmp.Or(failure, err)
		}
		if session, found := byPane[agent.Place["TMUX_PANE"]]; found {
			sessions[agent.PID] = session
		}
	}
	return sessions, failure
}
