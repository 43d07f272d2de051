package detect

import (
	"encoding/json"
	"slices"
	"time"
)

const maxRemembered = 64

// Switching says when events under a new session id become the agent's own.
type Switching uint8

const (
	// SwitchIfAnnounced needs the old conversation to end, or the new one to say that it replaces it.
	SwitchIfAnnounced Switching = iota
	// SwitchOnPrompt also takes one that starts to work, because the user has just submitted something.
	SwitchOnPrompt
	// SwitchAlways is for a caller that tells nested agents apart by other means.
	SwitchAlways
)

// Conversation follows one agent's hook events. It is stored as JSON between the hooks of an unwrapped agent.
type Conversation struct {
	// Owner is the id of the session whose events count.
	Owner string `json:"owner,omitempty"`
	// Children are the sessions of subagents, whose requests count.
	Children []string `json:"children,omitempty"`
	// Nested are the sessions of other agents that this one has started, whose events never count.
	Nested []string `json:"strangers,omitempty"`
	// Neither InTurn nor Ended is set until an event has told.
	InTurn bool `json:"in_turn,omitempty"`
	Ended  bool `json:"ended,omitempty"`
	// Failed holds until the next attempt. Its message is kept in memory only.
	Failed  bool `json:"failed,omitempty"`
	failure string
}

// Hear reads a payload, and returns the report that it makes, if any.
func (c *Conversation) Hear(hooks Hooks, payload []byte, switching Switching, now time.Time) (Report, bool) {
	var fields any
	if json.Unmarshal(payload, &fields) != nil {
		return Report{}, false
	}
	i := slices.IndexFunc(hooks.Events, func(e HookEvent) bool { return e.fits(fields, now) })
	if i < 0 {
		return Report{}, false
	}
	event := hooks.Events[i]
	if !c.admits(first(fields, hooks.Session), event.Says, switching) || event.OncePerTurn && c.Ended {
		return Report{}, false
	}
	report := Report{
		Source: FromHook, Says: event.Says, Reason: "hook:" + event.ID, Kind: event.Kind,
		Background: len(values(fields, event.Background)), Until: event.retryTime(fields),
	}
	report.Message, report.Detail = event.message(fields)
	if session := first(fields, hooks.Session); session == c.Owner {
		report.Heard = Heard{Session: session, Prompt: TaskOf(first(fields, hooks.Prompt)), Title: TaskOf(first(fields, hooks.Title))}
	}
	counts := c.follow(event.Says, &report)
	return report, counts
}

// admits says whether an event of a session counts.
func (c *Conversation) admits(session string, says Says, switching Switching) bool {
	remember := func(list *[]string) { *list = append((*list)[max(0, len(*list)-maxRemembered):], session) }
	switch {
	case session == "" || session == c.Owner:
		return true
	case says == hookChild:
		remember(&c.Children)
	case slices.Contains(c.Children, session):
		return says == Waiting || says == Resumed
	case slices.Contains(c.Nested, session):
	case c.Owner == "", switching == SwitchAlways, says == hookChanges, says == Working && switching == SwitchOnPrompt:
		*c = Conversation{Owner: session, Children: c.Children, Nested: c.Nested}
		return true
	case says == hookStarts && (c.InTurn || switching != SwitchOnPrompt):
		remember(&c.Nested)
	}
	return false
}

func (c *Conversation) follow(says Says, report *Report) bool {
	switch says {
	case hookNothing, hookChild:
		return false
	case hookStarts, hookChanges:
		report.Says, report.Fresh = Ready, says == hookChanges
		return !c.InTurn
	case hookLeaves:
		*c = Conversation{Nested: c.Nested}
		report.Says = Withdrawn
	case hookFailing:
		c.Failed, c.failure = true, report.Message
		return false
	case Working:
		c.InTurn, c.Ended, c.Failed, c.failure = true, false, false, ""
	case Waiting:
		c.Ended = false
	case Resumed:
		return !c.Ended
	default:
		if c.Failed && report.Says == Done {
			report.Says, report.Message = Error, c.failure
		}
		c.InTurn, c.Ended, c.Failed = false, true, false
	}
	return true
}
