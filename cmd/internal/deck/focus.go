package deck

import (
	"aw/cmd/internal/focus"
	"aw/wrap"
)

// Focus goes to an agent's pane and marks it seen. It fails if the pane has not come to the front.
func Focus(agent wrap.Agent) error { return focus.Agent(agent) }
