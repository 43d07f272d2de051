package setup

import (
	"fmt"
	"slices"
	"strings"

	"aw/cmd/internal/dotfile"
)

// offer is a change beyond the glue. It alters how other programs behave, so --yes does not accept it.
type offer struct {
	// what completes "To ...", with the targets for %s.
	what, flag string
	targets    []string
	accepted   Choices
}

func (s *session) offers() []offer {
	var offers []offer
	if s.Choices.WrapAgents == nil && !s.config.Shell.WrapAgents {
		offers = append(offers, offer{
			what: "run plain claude, codex and the other agents under aw wrap in %s", flag: "--wrap-agents",
			targets: []string{"fish", "zsh", "bash"}, accepted: Choices{WrapAgents: new(true)},
		})
	}
	if s.Choices.MuteAgents == nil {
		offers = append(offers, offer{
			what: "switch off the desktop notifications of %s, which would double aw's", flag: "--mute-agents",
			targets: []string{"claude", "gemini", "opencode"}, accepted: Choices{MuteAgents: new(true)},
		})
	}
	return offers
}

// makeOffers asks only after a change, so that a second run has no questions. Otherwise it names the flag.
func (s *session) makeOffers(names []string, changed []target) error {
	for _, o := range s.offers() {
		open := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !s.isOpen(o, name) })
		if len(open) == 0 {
			continue
		}
		what := fmt.Sprintf(o.what, strings.Join(open, ", "))
		if s.Yes || !slices.ContainsFunc(changed, func(t target) bool { return slices.Contains(open, t.name) }) {
			fmt.Fprintf(s.Out, "\nTo %s:\n  aw install %s %s\n", what, o.flag, strings.Join(open, " "))
			continue
		}
		fmt.Fprintln(s.Out)
		if pending := s.preview(open, o.accepted); s.Ask("Also " + what + "?") {
			if _, err := s.apply(pending, o.accepted); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOpen reports whether accepting the offer would make a difference to a target.
func (s *session) isOpen(o offer, name string) bool {
	if !slices.Contains(o.targets, name) || slices.Contains(s.unfinished, name) {
		return false
	}
	store := dotfile.OpenStore(s.stateDir())
	plain, offered := s.plan(s.target(name, Choices{}), false, store), s.plan(s.target(name, o.accepted), false, store)
	return offered.err == nil && !slices.EqualFunc(plain.changes, offered.changes, func(a, b *change) bool { return a.Text == b.Text })
}
