// Package detect turns screens, status reports and hook payloads into evidence, by each agent's rules.
package detect

import (
	"cmp"
	"slices"
	"strings"
)

// Says is what a rule or a report concludes.
type Says string

// What the screen can say.
const (
	// Waiting is a dialog in which the agent asks for something.
	Waiting Says = "waiting"
	// Dialog is the same, unless the user has just opened it.
	Dialog Says = "dialog"
	// Menu is a dialog that only the user opens.
	Menu Says = "menu"
	// Working is a turn in progress. Active is mere motion, which keeps a turn alive and starts none.
	Working Says = "working"
	Active  Says = "active"
	// Ready is the agent at its prompt, with nothing on how it got there.
	Ready       Says = "ready"
	Done        Says = "done"
	Interrupted Says = "interrupted"
	Error       Says = "error"
	Limited     Says = "limited"
)

// Busy says that a turn goes on.
func (s Says) Busy() bool { return s == Working || s == Active }

// Outcome says how a turn ended.
func (s Says) Outcome() bool { return s == Done || s == Interrupted || s == Error || s == Limited }

// Kind is what a waiting agent asks for.
type Kind string

// The kinds of request.
const (
	Permission Kind = "permission"
	Question   Kind = "question"
)

// Rule reads one thing off one region of the screen.
type Rule struct {
	ID     string  `toml:"id"`
	Says   Says    `toml:"says"`
	In     Region  `toml:"in"`
	Match  Pattern `toml:"match"`
	And    Pattern `toml:"and"`
	Unless Pattern `toml:"unless"`
	Kind   Kind    `toml:"kind"`
	// Unfocused limits it to while the cursor is outside the prompt or, with no prompt, hidden. That tells a dialog
	// from a reply that quotes one.
	Unfocused bool `toml:"unfocused"`
	// Steady marks a busy sign that shows throughout a turn, so that its going is the turn's end.
	Steady bool `toml:"steady"`
	// MovesWithin is the seconds for which a busy sign counts after its text last changed. With 0 it always counts.
	MovesWithin float64 `toml:"moves_within"`
	// MustMove says that the sign's first appearance does not count as a change.
	MustMove bool `toml:"must_move"`

	// Source is the file that the rule came from.
	Source string `toml:"-"`
}

// Layout says how an agent's screen is built.
type Layout struct {
	Prompts []PromptShape `toml:"prompt"`
	// Item matches the first line of an entry of the transcript. If unset, blank lines part the entries.
	Item Pattern `toml:"item"`
	// Paragraphs says that blank lines part the entries even though Item is set.
	Paragraphs bool `toml:"paragraphs"`
	// Ignore matches lines above the prompt that are no part of the transcript.
	Ignore Pattern `toml:"ignore"`
	// Scrolled matches a line that shows while the user has scrolled back.
	Scrolled Pattern `toml:"scrolled"`
	// Background matches the footer; its first group counts tasks that outlive the turn.
	Background Pattern `toml:"background"`
	// ChosenOption matches a line that only a list of options has. A box that holds one is not the prompt.
	ChosenOption Pattern `toml:"chosen_option"`
	// DialogTop matches the top of a dialog's frame. A box with one under it is only the echo of a prompt.
	DialogTop Pattern `toml:"dialog_top"`
	// DialogEdge matches up to the right edge of a dialog that has no frame there. What stands beyond is a side panel.
	DialogEdge Pattern `toml:"dialog_edge"`
	// MenuTop matches the top of a menu that takes the prompt's place. The transcript ends above it.
	MenuTop Pattern `toml:"menu_top"`
	// Placeholder matches the line of an empty prompt. It finds a prompt that has none of the shapes.
	Placeholder Pattern `toml:"placeholder"`
}

// Keys says what the user's keys mean to an agent. What is unset is left to the generic rules.
type Keys struct {
	// Refuse are the characters that say no in a dialog.
	Refuse *string `toml:"refuse"`
	// Command are the characters with which a command begins, as opposed to a prompt for the model.
	Command *string `toml:"command"`
	// NewConversation matches a command that makes the agent forget the conversation.
	NewConversation Pattern `toml:"new_conversation"`
	// Interrupt are the keys that stop a turn.
	Interrupt []Keypress `toml:"interrupt"`
}

// Refuses says that a character, typed in a dialog, denies the request.
func (k Keys) Refuses(char rune) bool {
	return k.Refuse != nil && strings.ContainsRune(*k.Refuse, char)
}

// IsCommand says that a line is a command, such as /model.
func (k Keys) IsCommand(line string) bool {
	return k.Command != nil && strings.IndexAny(strings.TrimSpace(line), *k.Command) == 0
}

// BeginsConversation says that a line is a command such as /clear.
func (k Keys) BeginsConversation(line string) bool { return k.NewConversation.matches(line) }

// or fills in what k leaves out.
func (k Keys) or(other Keys) Keys {
	if k.Interrupt == nil {
		k.Interrupt = other.Interrupt
	}
	return Keys{
		Interrupt:       k.Interrupt,
		Refuse:          cmp.Or(k.Refuse, other.Refuse),
		Command:         cmp.Or(k.Command, other.Command),
		NewConversation: cmp.Or(k.NewConversation, other.NewConversation),
	}
}

// Identity is the part of a rule file that says which programs it is for.
type Identity struct {
	Name string `toml:"-"`
	// Commands are the names of its executables.
	Commands []string `toml:"commands"`
	// Packages are its names behind npx and the like.
	Packages []string `toml:"packages"`
}

// Agent is one rule file, or a user's file laid over a built-in one.
type Agent struct {
	Identity
	Format int `toml:"format"`
	// Disable lists the ids of built-in or generic rules that do not apply.
	Disable  []string    `toml:"disable"`
	Layout   Layout      `toml:"layout"`
	Keys     Keys        `toml:"keys"`
	Rules    []Rule      `toml:"rule"`
	Subjects []Subject   `toml:"subject"`
	Answers  []Answering `toml:"answer"`
	Hooks    Hooks       `toml:"hooks"`
	Title    TitleRules  `toml:"title"`
	Reply    ReplyShape  `toml:"reply"`

	Transcript Transcript `toml:"transcript"`
}

// overlay puts the user's rules first. A rule that has a built-in's id takes that one's place instead.
func (a *Agent) overlay(user *Agent) {
	a.Title, a.Reply = user.Title.or(a.Title), user.Reply.or(a.Reply)
	a.Transcript = Transcript{
		cmp.Or(user.Transcript.Files, a.Transcript.Files), cmp.Or(user.Transcript.Folder, a.Transcript.Folder),
		slices.Concat(user.Transcript.Lines, a.Transcript.Lines),
	}
	a.Commands, a.Packages = append(a.Commands, user.Commands...), append(a.Packages, user.Packages...)
	a.Disable = append(a.Disable, user.Disable...)
	a.Rules = overlayByID(a.Rules, user.Rules, user.Disable, func(r Rule) string { return r.ID })
	a.Subjects = overlayByID(a.Subjects, user.Subjects, user.Disable, func(s Subject) string { return s.ID })
	a.Answers = overlayByID(a.Answers, user.Answers, user.Disable, func(a Answering) string { return a.ID })
	a.Hooks.overlay(user.Hooks, user.Disable)
	a.Keys, a.Layout = user.Keys.or(a.Keys), user.Layout.or(a.Layout)
}

// or fills in what l leaves out, and tries its prompts first.
func (l Layout) or(other Layout) Layout {
	return Layout{
		Prompts:      slices.Concat(l.Prompts, other.Prompts),
		Item:         cmp.Or(l.Item, other.Item),
		Paragraphs:   l.Paragraphs || other.Paragraphs,
		Ignore:       cmp.Or(l.Ignore, other.Ignore),
		Scrolled:     cmp.Or(l.Scrolled, other.Scrolled),
		Background:   cmp.Or(l.Background, other.Background),
		ChosenOption: cmp.Or(l.ChosenOption, other.ChosenOption),
		DialogTop:    cmp.Or(l.DialogTop, other.DialogTop),
		DialogEdge:   cmp.Or(l.DialogEdge, other.DialogEdge),
		MenuTop:      cmp.Or(l.MenuTop, other.MenuTop),
		Placeholder:  cmp.Or(l.Placeholder, other.Placeholder),
	}
}

func overlayByID[T any](builtIn, user []T, disabled []string, id func(T) string) []T {
	var added []T
	for _, rule := range user {
		if i := slices.IndexFunc(builtIn, func(old T) bool { return id(old) == id(rule) }); i >= 0 {
			builtIn[i] = rule
		} else {
			added = append(added, rule)
		}
	}
	return slices.DeleteFunc(append(added, builtIn...), func(rule T) bool { return slices.Contains(disabled, id(rule)) })
}
