package setup

import (
	"fmt"
	"slices"
	"strings"

	"aw/emit"
)

// maxRemark bounds a line that repeats what a running program has said.
const maxRemark = 600

// remark says something of the running programs, in a paragraph of its own.
func (s *session) remark(prefix, text string) {
	if !s.hasRemarked {
		s.hasRemarked, prefix = true, "\n"+prefix
	}
	fmt.Fprintln(s.Out, prefix+emit.Line(text, maxRemark))
}

// remarkOn gives the outcome of a target's reload or unload.
func (s *session) remarkOn(name string, happened []string, err error) {
	for _, line := range happened {
		s.remark(name+": ", line)
	}
	if err != nil {
		s.remark(name+": ", err.Error())
		s.unfinished = append(s.unfinished, name)
	}
}

// takeEffect makes the running programs load the glue, and then says what keeps it from working.
// It also runs when no file has changed, because tmux's glue is generated when it is loaded.
func (s *session) takeEffect(targets []Target) {
	for _, t := range targets {
		if t.reload != nil && !slices.Contains(s.unfinished, t.Name) {
			happened, err := t.reload(s.Machine, s.changed[t.Name])
			s.remarkOn(t.Name, happened, err)
		}
		if slices.Contains(s.unfinished, t.Name) {
			continue
		}
		for _, f := range t.examine(s.Machine, Situation{}) {
			if f.Level != OK && !f.isOffered {
				s.remark(t.Name+": ", f.Detail)
				s.remark("  -> ", f.Cure)
			}
		}
	}
}

func (s *session) unloadRunning(targets []Target) {
	for _, t := range targets {
		if t.unload != nil && s.changed[t.Name] {
			happened, err := t.unload(s.Machine)
			s.remarkOn(t.Name, happened, err)
		}
	}
	s.remark("", "Shells, agents and terminals that are running may keep aw until you restart them.")
}

func (s *session) sayWhatIsNext(targets []Target) {
	changed := slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !s.changed[t.Name] })
	if len(changed) == 0 {
		return
	}
	if slices.ContainsFunc(changed, func(t Target) bool { return t.reload != nil }) {
		s.nameTheKeys()
	}
	var next []string
	for _, t := range changed {
		alike := slices.DeleteFunc(slices.Clone(changed), func(other Target) bool { return other.next != t.next })
		if t.next != "" && alike[0].Name == t.Name {
			next = append(next, fmt.Sprintf(t.next, JoinWithOr(namesOf(alike))))
		}
	}
	if !hasProgram("aw") {
		next = append(next, "Put aw on your PATH, where the shells look for it.")
	}
	fmt.Fprintln(s.Out, "\nNext:", strings.Join(append(next, "Check it all with: aw doctor"), " "))
}

func (s *session) nameTheKeys() {
	keys, heading := s.config.Host.Keys, "\nKeys:\n"
	for _, key := range []struct{ chord, does string }{
		{keys.Jump, "goes to the agent that needs you most"},
		{keys.Deck, "lists the agents, and lets you answer them"},
		{keys.Unread, "marks a pane unread"},
	} {
		if chord := chordOf(key.chord); chord != "" {
			fmt.Fprintf(s.Out, "%s  %-12s %s\n", heading, chord, key.does)
			heading = ""
		}
	}
}

// chordOf is the value of an option under [keys], or "" if that switches the key off.
func chordOf(option string) string {
	if chord := strings.ToLower(strings.TrimSpace(option)); chord != "none" {
		return chord
	}
	return ""
}

// JoinWithOr joins words as in "fish, zsh or bash".
func JoinWithOr(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}
