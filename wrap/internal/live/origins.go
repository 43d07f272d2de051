package live

import (
	"slices"
	"sync"

	"aw/emit"
	"aw/wrap/internal/control"
)

// origins decides whose reports count. All that the agent starts inherits the wrapper's socket,
// including other agents, and terminals or a tmux with panes of their own.
type origins struct {
	// agent is the process id of the wrapped program.
	agent int

	mu sync.Mutex
	// terminal is the device number of the agent's terminal, once it has been looked up.
	terminal uint64
	// reporter is the process whose hooks count.
	reporter int
}

// trace says whether a report comes from this pane. It returns the report's callers, and those of their ancestors
// that it had to look up.
func (o *origins) trace(origin control.Origin) (callers []int, ours bool) {
	callers = origin.Callers
	switch {
	case len(callers) == 0, origin.Terminal != 0 && origin.Terminal == o.agentTerminal():
		return callers, true
	case !origin.Place.Within(control.Here()):
		return nil, false
	case origin.Terminal == 0: // With no terminal of its own, it can mean no other pane.
		return callers, true
	}
	// Some agents run their tools on a terminal that nobody sees. A process there is still the agent's descendant.
	last := len(callers) - 1
	callers = slices.Clone(callers[:last])
	for p := range emit.Ancestry(origin.Callers[last]) {
		if callers = append(callers, p.PID); p.PID == o.agent {
			return callers, true
		}
	}
	return nil, false
}

func (o *origins) agentTerminal() uint64 {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.terminal == 0 {
		for agent := range emit.Ancestry(o.agent) {
			o.terminal = agent.Terminal
			break
		}
	}
	return o.terminal
}

// isNested says that a hook was run by an agent which the reporting one has started, such as a `claude -p`.
// Otherwise the process that ran it is the reporter from now on.
func (o *origins) isNested(callers []int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(callers) == 0 || callers[0] == o.reporter {
		return false
	}
	// The callers above the agent are aw's own processes, which tell nothing.
	if agent := slices.Index(callers, o.agent); agent >= 0 && slices.Contains(callers[1:agent+1], o.reporter) {
		return true
	}
	o.reporter = callers[0]
	return false
}
