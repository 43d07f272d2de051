package detect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

const maxStrangers = 64

// HookSays is what a hook event means.
type HookSays Says

// What only a hook event can say. The Conversation turns each into a report or keeps it in mind.
const (
	hookStarts  HookSays = "starts"  // a conversation begins
	hookChanges HookSays = "changes" // the same program goes on under a new conversation id
	hookChild   HookSays = "child"   // a subagent's conversation begins
	hookLeaves  HookSays = "leaves"  // the conversation is over
	hookFailing HookSays = "failing" // a request failed; unless it is retried, so will the turn
	hookNothing HookSays = "nothing"
)

// UnmarshalText accepts the words that a hook event may say.
func (s *HookSays) UnmarshalText(text []byte) error {
	return oneOf(s, text, HookSays(Working), HookSays(Resumed), HookSays(Waiting), HookSays(Done), HookSays(Interrupted),
		HookSays(Error), HookSays(Limited), hookStarts, hookChanges, hookChild, hookLeaves, hookFailing, hookNothing)
}

// Hooks says how to read an agent's hook payloads. Fields are named by dotted paths, which go through arrays.
type Hooks struct {
	// Session is the field that tells one conversation from another.
	Session string      `toml:"session"`
	Events  []HookEvent `toml:"event"`
}

// HookEvent is a rule for payloads; the first that fits decides.
type HookEvent struct {
	ID   string   `toml:"id"`
	Says HookSays `toml:"says"`
	// When maps each field to its accepted values, parted by "|"; "*" accepts any that is present.
	When map[string]string `toml:"when"`
	Kind Kind              `toml:"kind"`
	// Message lists fields, of which the first that is present is told to the user.
	Message []string `toml:"message"`
	// Background is a field that occurs once for each task that runs on.
	Background string `toml:"background"`
	// RetryAt is a field of Unix milliseconds: the event only fits if they are over a minute away.
	RetryAt string `toml:"retry_at"`

	Source string `toml:"-"`
}

func (h *Hooks) overlay(user Hooks, disabled []string) {
	h.Session = cmp.Or(user.Session, h.Session)
	h.Events = overlayByID(h.Events, user.Events, disabled, func(e HookEvent) string { return e.ID })
}

// Conversation follows one agent's hook events. It is stored as JSON between the hooks of an unwrapped agent.
type Conversation struct {
	Owner string `json:"owner,omitempty"`
	// Children are subagents, whose requests count; Strangers, other agents that this one started.
	Children  []string `json:"children,omitempty"`
	Strangers []string `json:"strangers,omitempty"`
	InTurn    bool     `json:"in_turn,omitempty"`
	// Failed holds until the next attempt. Its message is kept in memory only.
	Failed  bool `json:"failed,omitempty"`
	failure string
}

// Hear reads a payload. userActed says that the user has just submitted something, which may switch conversations.
func (c *Conversation) Hear(hooks Hooks, payload []byte, userActed bool, now time.Time) (Report, bool) {
	var fields any
	if json.Unmarshal(payload, &fields) != nil {
		return Report{}, false
	}
	i := slices.IndexFunc(hooks.Events, func(e HookEvent) bool { return e.fits(fields, now) })
	if i < 0 || !c.admits(first(fields, hooks.Session), hooks.Events[i].Says, userActed) {
		return Report{}, false
	}
	event := hooks.Events[i]
	report := Report{
		Source: FromHook, Says: Says(event.Says), Reason: "hook:" + event.ID, Kind: event.Kind,
		Message: first(fields, event.Message...), Background: len(values(fields, event.Background)), Until: event.retryTime(fields),
	}
	return report, c.follow(event.Says, &report)
}

// admits says whether an event of a session counts.
func (c *Conversation) admits(session string, says HookSays, userActed bool) bool {
	remember := func(list *[]string) { *list = append((*list)[max(0, len(*list)-maxStrangers):], session) }
	switch {
	case session == "" || session == c.Owner:
		return true
	case says == hookChild:
		remember(&c.Children)
	case slices.Contains(c.Children, session):
		return says == HookSays(Waiting) || says == HookSays(Resumed)
	case slices.Contains(c.Strangers, session):
	case c.Owner == "" || says == hookChanges && !c.InTurn || says == HookSays(Working) && userActed:
		c.Owner = session
		return true
	case says == hookStarts:
		remember(&c.Strangers)
	}
	return false
}

func (c *Conversation) follow(says HookSays, report *Report) bool {
	switch says {
	case hookNothing, hookChild:
		return false
	case hookStarts, hookChanges:
		report.Says = Ready
		return !c.InTurn
	case hookLeaves:
		*c = Conversation{Strangers: c.Strangers}
		report.Says = Withdrawn
	case hookFailing:
		c.Failed, c.failure = true, report.Message
		return false
	case HookSays(Working):
		c.InTurn, c.Failed, c.failure = true, false, ""
	case HookSays(Waiting):
		c.InTurn = true
	case HookSays(Resumed):
		return c.InTurn
	case HookSays(Limited):
		c.InTurn = false
	default:
		// Some agents end a turn twice, and say "idle" after an error.
		wasInTurn := c.InTurn
		if c.InTurn = false; c.Failed && report.Says == Done {
			report.Says, report.Message = Error, c.failure
		}
		return wasInTurn || report.Says == Error && !c.Failed
	}
	return true
}

func (e HookEvent) fits(fields any, now time.Time) bool {
	for path, accepted := range e.When {
		if !slices.ContainsFunc(values(fields, path), func(value any) bool {
			return accepted == "*" || slices.Contains(strings.Split(accepted, "|"), fmt.Sprint(value))
		}) {
			return false
		}
	}
	return e.RetryAt == "" || e.retryTime(fields).Sub(now) > shortestLimit
}

func (e HookEvent) retryTime(fields any) time.Time {
	for _, value := range values(fields, e.RetryAt) {
		if milliseconds, ok := value.(float64); ok && milliseconds > 0 && milliseconds < 1e14 {
			return time.UnixMilli(int64(milliseconds))
		}
	}
	return time.Time{}
}

// values returns all that is not null at a dotted path.
func values(value any, path string) []any {
	if path == "" {
		return nil
	}
	switch value := value.(type) {
	case []any:
		var all []any
		for _, element := range value {
			all = append(all, values(element, path)...)
		}
		return all
	case map[string]any:
		key, rest, deeper := strings.Cut(path, ".")
		if list, isList := value[key].([]any); deeper {
			return values(value[key], rest)
		} else if isList {
			return list
		} else if value[key] != nil {
			return []any{value[key]}
		}
	}
	return nil
}

// first returns the first text at any of the paths.
func first(fields any, paths ...string) string {
	for _, path := range paths {
		for _, value := range values(fields, path) {
			if text, ok := value.(string); ok && text != "" {
				return text
			}
		}
	}
	return ""
}
