package setup

import (
	"fmt"
	"slices"
	"strings"

	"aw/cmd/internal/dotfile"
)

// offer is a change beyond the glue. It alters how other programs behave, so --yes does not accept it.
type offer struct {
	// what completes the sentence "To ...". Its %s stands for the targets.
	what, flag string
	accepted   Choices
}

// offers lists those that the user has not answered with a flag or in the config file.
func (s *session) offers() []offer {
	var offers []offer
	if s.Choices.WrapAgents == nil && !s.config.Shell.WrapAgents {
		offers = append(offers, offer{"run plain claude, codex and the other agents under aw wrap in %s", "--wrap-agents", Choices{WrapAgents: new(true)}})
	}
	if s.Choices.MuteAgents == nil {
		offers = append(offers, offer{"switch off the desktop notifications of %s, which would double aw's", "--mute-agents", Choices{MuteAgents: new(true)}})
	}
	if s.Choices.ShowLoneTab == nil && s.config.Host.Tabs.Enabled {
		offers = append(offers, offer{"show the tab bar of %s, and so the glyph, in a window with one tab", "--show-lone-tab", Choices{ShowLoneTab: new(true)}})
	}
	if s.Choices.Skill == nil {
		offers = append(offers, offer{"teach %s to hand work to other agents, with a skill", "--skill", Choices{Skill: new(true)}})
	}
	return offers
}

// makeOffers asks only when this run has changed a file, so that a second run has no questions. Otherwise it names the flag.
func (s *session) makeOffers(targets []Target) error {
	for _, o := range s.offers() {
		affected := slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !s.wouldChange(o, t) })
		if len(affected) == 0 {
			continue
		}
		what := fmt.Sprintf(o.what, strings.Join(namesOf(affected), ", "))
		if s.Yes || !slices.ContainsFunc(affected, func(t Target) bool { return s.changed[t.Name] }) {
			fmt.Fprintf(s.Out, "\nTo %s:\n  aw install %s %s\n", what, o.flag, strings.Join(namesOf(affected), " "))
			continue
		}
		fmt.Fprintln(s.Out)
		if pending := s.preview(affected, o.accepted); s.Ask("Also " + what + "?") {
			if err := s.apply(pending, o.accepted); err != nil {
				return err
			}
		}
	}
	return nil
}

// wouldChange reports whether accepting the offer would make a difference to a target.
func (s *session) wouldChange(o offer, t Target) bool {
	if slices.Contains(s.unfinished, t.Name) {
		return false
	}
	store := dotfile.OpenStore(s.stateDir)
	plain, offered := s.plan(t.locate(s.Machine, Choices{}), false, store), s.plan(t.locate(s.Machine, o.accepted), false, store)
	return offered.err == nil && !slices.EqualFunc(plain.changes, offered.changes, func(a, b *change) bool { return a.Text == b.Text })
}
