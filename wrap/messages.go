package wrap

import (
	"encoding/json"

	"aw/emit"
)

// What a client can ask of a wrapper. Wrappers outlive upgrades, so these only ever gain fields.
const (
	askStanding = "get"
	askChanges  = "follow"
	askScreen   = "read"
	askWhy      = "explain"
	askPrompt   = "prompt"
	askFocus    = "focus"
	tellState   = "state"
	tellHook    = "hook"
)

type request struct {
	Op string `json:"op"`
	// Text is a prompt, a state's message, or the token of a focus request.
	Text   string     `json:"text,omitempty"`
	Above  int        `json:"above,omitempty"`
	Follow bool       `json:"follow,omitempty"`
	State  emit.State `json:"state,omitempty"`
	// Agent and Payload are a hook's. Lineage is the process that ran the hook, then its ancestors.
	Agent   string          `json:"agent,omitempty"`
	Payload json.RawMessage `json:"payload,omitempty"`
	Lineage []int           `json:"lineage,omitempty"`
}

type response struct {
	Error string `json:"error,omitempty"`
	// Refused says that the error is a prompt's being turned down, with nothing submitted.
	Refused     bool              `json:"refused,omitempty"`
	Standing    *standing         `json:"standing,omitempty"`
	Place       map[string]string `json:"place,omitempty"`
	Lines       []string          `json:"lines,omitempty"`
	Explanation *Explanation      `json:"explanation,omitempty"`
}

// standing is where an agent is at.
type standing struct {
	emit.Info
	PID int `json:"pid"`
	// Starting says that the agent has drawn nothing yet, or was just sent a line: its state is about to change.
	Starting bool `json:"starting,omitempty"`
}
