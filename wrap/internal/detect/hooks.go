package detect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// What only a hook event can say. The Conversation turns each into a report or keeps it in mind.
const (
	hookStarts  Says = "starts"  // a conversation begins
	hookChanges Says = "changes" // the same program goes on under a new conversation id
	hookChild   Says = "child"   // a subagent's conversation begins
	hookLeaves  Says = "leaves"  // the conversation is over
	hookFailing Says = "failing" // a request failed; unless it is retried, so will the turn
	hookNothing Says = "nothing"
)

// Hooks says how to read an agent's hook payloads. Fields are named by dotted paths, which go through arrays.
type Hooks struct {
	// Session is the field that tells one conversation from another.
	Session string `toml:"session"`
	// Prompt is the field that holds the user's prompt, and Title the agent's own name for the conversation.
	Prompt string      `toml:"prompt"`
	Title  string      `toml:"title"`
	Events []HookEvent `toml:"event"`
}

// HookEvent is a rule for payloads; the first that fits decides.
type HookEvent struct {
	ID   string `toml:"id"`
	Says Says   `toml:"says"`
	// When maps each field to its accepted values, parted by "|"; "*" accepts any that is present.
	When map[string]string `toml:"when"`
	Kind Kind              `toml:"kind"`
	// Message lists fields, of which the first that is present is told to the user.
	// An entry with a space or a brace in it is a text, in which each {field} must be present.
	Message []string `toml:"message"`
	// Fallback is the same for words that say less than the agent's dialog does.
	Fallback []string `toml:"fallback"`
	// Background is a field that occurs once for each task that runs on.
	Background string `toml:"background"`
	// RetryAt is a field of Unix milliseconds: the event only fits if they are over a minute away.
	RetryAt string `toml:"retry_at"`
	// OncePerTurn drops the event if the turn has already ended: some agents say "idle" after an error.
	OncePerTurn bool `toml:"once_per_turn"`

	Source string `toml:"-"`
}

func (h *Hooks) overlay(user Hooks, disabled []string) {
	h.Session, h.Prompt, h.Title = cmp.Or(user.Session, h.Session), cmp.Or(user.Prompt, h.Prompt), cmp.Or(user.Title, h.Title)
	h.Events = overlayByID(h.Events, user.Events, disabled, func(e HookEvent) string { return e.ID })
}

func (e HookEvent) fits(fields any, now time.Time) bool {
	for path, accepted := range e.When {
		if !slices.ContainsFunc(values(fields, path), func(value any) bool {
			return accepted == "*" || slices.Contains(strings.Split(accepted, "|"), fmt.Sprint(value))
		}) {
			return false
		}
	}
	wait := e.retryTime(fields).Sub(now)
	return e.RetryAt == "" || wait > shortestLimit && wait < longestLimit
}

func (e HookEvent) retryTime(fields any) time.Time {
	for _, value := range values(fields, e.RetryAt) {
		if milliseconds, ok := value.(float64); ok && milliseconds > 0 && milliseconds < 1e14 {
			return time.UnixMilli(int64(milliseconds))
		}
	}
	return time.Time{}
}

// message returns what the event tells the user.
func (e HookEvent) message(fields any) (string, Detail) {
	for i, entry := range slices.Concat(e.Message, e.Fallback) {
		text := fillIn(entry, fields)
		if e.Says == Waiting {
			text = joinLines(text)
		}
		switch {
		case text == "":
		case i < len(e.Message):
			return text, Exact
		default:
			return text, Stock
		}
	}
	return "", Stock
}

// fillIn returns the text of one entry of a message, or "" if a field is missing. Between braces, a list gives all its texts.
func fillIn(entry string, fields any) (text string) {
	if !strings.ContainsAny(entry, " {") {
		return first(fields, entry)
	}
	for entry != "" {
		words, rest, hasField := strings.Cut(entry, "{")
		path, rest, _ := strings.Cut(rest, "}")
		all := texts(fields, path)
		if hasField && len(all) == 0 {
			return ""
		}
		text, entry = text+words+strings.Join(all, "; "), rest
	}
	return text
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

// texts returns the values at a path that are texts, and not empty.
func texts(fields any, path string) (all []string) {
	for _, value := range values(fields, path) {
		if text, ok := value.(string); ok && text != "" {
			all = append(all, text)
		}
	}
	return all
}

// first returns the first text at a path.
func first(fields any, path string) string { return cmp.Or(texts(fields, path)...) }
