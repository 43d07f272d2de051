package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"aw/emit/internal/protocol"
)

// longLabel is how many letters a chip takes of a name or a branch, where two would be alike.
const longLabel = 4

// Chip is an agent that a tab names beside its glyph.
type Chip struct {
	Entry
	Text string
}

// Chips chooses a tab's chips, and counts the agents that are left out.
// Where not all fit, the highest are kept, still in the order of their panes. A lone agent has no chip.
func Chips(entries []Entry, labels map[string]string, limit int, now time.Time) (chips []Chip, more int) {
	alike := map[string][]int{}
	for _, e := range entries {
		if label := e.Label(labels); e.IsAgent() {
			alike[label], chips = append(alike[label], len(chips)), append(chips, Chip{e, label})
		}
	}
	if len(chips) < 2 || limit <= 0 {
		return nil, 0
	}
	for label, places := range alike {
		if label != "" && len(places) > 1 {
			tellApart(chips, places, label)
		}
	}
	for ; len(chips) > limit; more++ {
		lowest := 0
		for i := range chips {
			if rank(chips[i].Record, now) <= rank(chips[lowest].Record, now) {
				lowest = i
			}
		}
		chips = slices.Delete(chips, lowest, lowest+1)
	}
	return chips, more
}

// Label is the user's label for a record's name or its agent, or else the first two letters.
func (r Record) Label(labels map[string]string) string {
	for _, key := range []string{r.Name, r.Agent} {
		if label, found := labels[key]; found {
			return label
		}
	}
	letters := []rune(cmp.Or(r.Name, r.Agent))
	return string(letters[:min(len(letters), 2)])
}

// tellApart gives chips that have one label the first sort of text in which they all differ: the start or the end
// of a word of their own, the number in their names, or their places.
func tellApart(chips []Chip, places []int, label string) {
	var group []protocol.Info
	for _, place := range places {
		group = append(group, chips[place].Info)
	}
	var sorts [4][]string
	for i, info := range group {
		word := []rune(ownWord(info, group))
		size := min(len(word), longLabel)
		for sort, text := range []string{
			string(word[:size]), string(word[len(word)-size:]), label + cmp.Or(protocol.NameNumber(info), "1"), label + strconv.Itoa(i+1),
		} {
			if text != "" && !slices.Contains(sorts[sort], text) {
				sorts[sort] = append(sorts[sort], text)
			}
		}
	}
	texts := sorts[slices.IndexFunc(sorts[:], func(texts []string) bool { return len(texts) == len(group) })]
	for i, place := range places {
		chips[place].Text = texts[i]
	}
}

// ownWord returns the first word of an agent's name or branch that not all of the group have, or else its last word.
func ownWord(info protocol.Info, group []protocol.Info) (word string) {
	for _, word = range wordsOfLabel(info) {
		if slices.ContainsFunc(group, func(other protocol.Info) bool { return !slices.Contains(wordsOfLabel(other), word) }) {
			break
		}
	}
	return word
}

// wordsOfLabel leaves out the "feature/" of a branch, and has the project for agents that share a branch's name.
func wordsOfLabel(info protocol.Info) []string {
	if name := protocol.GivenName(info); name != "" {
		return words(name)
	}
	return words(info.Branch[strings.LastIndexByte(info.Branch, '/')+1:] + " " + info.Project)
}
