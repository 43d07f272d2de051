package roster

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/panes"
	"aw/emit"
	"aw/wrap"
)

// Sightings are what the sources last said. Each may have heard of a change at another moment.
type Sightings struct {
	Agents []wrap.Agent
	Tabs   []panes.Tab
	// Host is this machine's name.
	Host string
	// Own is the environment of the program that asks, whose own command is left out.
	Own map[string]string
}

// Merge lists each thing once, those that need the user first. A row has the Key that it had in before.
//
// It goes by where a record is and by who made it, never by its state, since that is what sources disagree on.
// The wrapper is believed first, then the pane's own host, and last a snapshot that a tmux sent to the pane around it.
func Merge(s Sightings, before []Row, now time.Time) []Row {
	m := merger{byAlias: map[string]int{}}
	slices.SortStableFunc(s.Agents, func(a, b wrap.Agent) int { return strings.Compare(a.Via(), b.Via()) })
	for _, agent := range s.Agents {
		id, run := fmt.Sprintf("wrapper %s %d", agent.Via(), agent.PID), runOf(agent.Info)
		_, isListed := m.byAlias[id]
		// A host may be this very machine, or another under a second name.
		if _, isCopy := m.byAlias[run]; !isListed && (!isCopy || agent.Via() == "") {
			m.add(Row{Record: agent.Record(), Wrapper: &agent}, id, run)
		}
	}
	spots, local := spotsOf(s.Tabs), localPanes(s.Tabs)
	for _, inSnapshot := range []bool{false, true} {
		taken := map[string]int{}
		for _, spot := range spots {
			if (spot.Record.Tmux != nil) != inSnapshot || s.isOwnCommand(spot) {
				continue
			}
			place, isCopy := s.placeOf(spot, local)
			if isCopy {
				continue
			}
			// A pane can show several things. Two tabs that show one tmux count them alike.
			slot := place + " " + kindOf(spot.Record.Info)
			count := spot.longID() + " " + slot
			taken[count]++
			m.place(spot, fmt.Sprintf("%s %d", slot, taken[count]), s.Host)
		}
	}
	slices.SortStableFunc(m.rows, func(a, b Row) int {
		return cmp.Or(a.Read(now).Compare(b.Read(now)), strings.Compare(a.Name, b.Name), strings.Compare(a.aliases[0], b.aliases[0]))
	})
	namePanes(m.rows)
	inheritKeys(m.rows, before)
	return m.rows
}

type merger struct {
	rows    []Row
	byAlias map[string]int
}

func (m *merger) add(row Row, aliases ...string) {
	m.rows = append(m.rows, row)
	m.alias(len(m.rows)-1, aliases...)
}

func (m *merger) alias(i int, aliases ...string) {
	for _, alias := range aliases {
		if _, known := m.byAlias[alias]; alias != "" && !known {
			m.byAlias[alias], m.rows[i].aliases = i, append(m.rows[i].aliases, alias)
		}
	}
}

// place gives a spot to the row that it is a sighting of, or to a new one.
func (m *merger) place(spot *Spot, slot, host string) {
	run := runOf(spot.Record.Info)
	i, known := m.byAlias[run]
	if !known {
		i, known = m.byAlias[slot]
	}
	if !known {
		i = slices.IndexFunc(m.rows, func(r Row) bool { return r.startsIn(spot, host) })
	}
	if i < 0 {
		m.add(Row{Record: spot.Record.Record, Spot: spot}, slot, run)
		return
	}
	m.rows[i].Spot = cmp.Or(m.rows[i].Spot, spot)
	m.alias(i, slot, run)
}

// startsIn says that the record is the shell's word for this very wrapper, or the wrapper's first, of which its socket
// has yet to tell. Variables are inherited by other terminals, so they count only where the names agree too.
func (r Row) startsIn(spot *Spot, host string) bool {
	if r.Wrapper == nil || r.Spot != nil || !isIn(r.Wrapper.Place, spot, host) {
		return false
	}
	if record := spot.Record; record.Agent == "" {
		return record.State == emit.Running && (record.Name == r.Agent || record.Name == "aw")
	}
	return r.Episode == "" && spot.Record.Agent == r.Agent
}

// runOf names the run of an agent that a record comes from. aw begins all episodes of one run with the same twelve
// random digits. Other producers' episodes may be anything, and the same in two panes.
func runOf(info emit.Info) string {
	if run, _, _ := strings.Cut(info.Episode, "-"); len(run) == 12 && strings.Trim(run, "0123456789abcdef") == "" {
		return "run " + run
	}
	return ""
}

// kindOf keeps a variable such as attention apart from the agent or the command in the same pane.
func kindOf(info emit.Info) string {
	if info.Agent == "" && info.Name == "" {
		return "variable"
	}
	return "program"
}

func spotsOf(tabs []panes.Tab) (spots []*Spot) {
	for t := range tabs {
		for p := range tabs[t].Panes {
			for _, record := range tabs[t].Panes[p].Records {
				spots = append(spots, &Spot{Tab: &tabs[t], Pane: &tabs[t].Panes[p], Record: record})
			}
		}
	}
	return spots
}

func placeName(host, instance, pane string) string {
	return fmt.Sprintf("%q %q %q", host, instance, pane)
}

func localPanes(tabs []panes.Tab) map[string]panes.Pane {
	local := map[string]panes.Pane{}
	for _, tab := range tabs {
		for _, pane := range tab.Panes {
			local[placeName(tab.Host, tab.Instance, pane.ID)] = pane
		}
	}
	return local
}

// placeOf names the innermost pane that a record is known to be in. isCopy says that this pane's own tmux has been asked.
func (s Sightings) placeOf(spot *Spot, local map[string]panes.Pane) (place string, isCopy bool) {
	inner := spot.Record.Tmux
	if inner == nil {
		return placeName(spot.Tab.Host, spot.Tab.Instance, spot.Pane.ID), false
	}
	place = placeName("tmux", inner.Socket, inner.Pane)
	pane, found := local[place]
	// Machines share socket paths and pane ids, and a Mac's name changes with its network.
	sameEpisode := func(r panes.Record) bool {
		return r.Episode != "" && r.Episode == spot.Record.Episode && r.Since == spot.Record.Since
	}
	if inner.Host == s.Host || slices.ContainsFunc(pane.Records, sameEpisode) {
		return place, found
	}
	return placeName("tmux on "+inner.Host, inner.Socket, inner.Pane), false
}

func (s Sightings) isOwnCommand(spot *Spot) bool {
	return spot.Record.Agent == "" && spot.Record.State == emit.Running && spot.Record.Name == "aw" && isIn(s.Own, spot, s.Host)
}

// isIn says that an environment's variables name the pane of a record.
func isIn(env map[string]string, spot *Spot, host string) bool {
	if inner := spot.Record.Tmux; inner != nil {
		return inner.Host == host && NamesPane(env, &panes.Tab{Host: "tmux", Instance: inner.Socket}, inner.Pane)
	}
	return NamesPane(env, spot.Tab, spot.Pane.ID)
}

// NamesPane says that an environment's variables name a pane of a tab.
func NamesPane(env map[string]string, tab *panes.Tab, pane string) bool {
	switch {
	case tab.Host == "tmux":
		return env["TMUX_PANE"] == pane && strings.HasPrefix(env["TMUX"], tab.Instance+",")
	case env["TMUX"] != "":
		return false // A terminal's variables are those of wherever the server was started.
	case tab.Host == "kitty":
		return env["KITTY_WINDOW_ID"] == pane && env["KITTY_PID"] == tab.Instance
	}
	gui, isGUI := strings.CutPrefix(filepath.Base(env["WEZTERM_UNIX_SOCKET"]), "gui-sock-")
	return env["WEZTERM_PANE"] == pane && (!isGUI || gui == tab.Instance)
}

// inheritKeys tries a row's surest alias first. A wrapper that is new in a pane is not the wrapper that was there.
func inheritKeys(rows, before []Row) {
	earlier, used := map[string]Row{}, map[string]bool{}
	for _, r := range before {
		for _, alias := range r.aliases {
			earlier[alias] = r
		}
	}
	for _, surestOnly := range []bool{true, false} {
		for i, r := range rows {
			for n, alias := range r.aliases {
				was, found := earlier[alias]
				twoWrappers := r.Wrapper != nil && was.Wrapper != nil
				if found && rows[i].Key == "" && !used[was.Key] && (n == 0 || !surestOnly && !twoWrappers) {
					rows[i].Key, used[was.Key] = was.Key, true
				}
			}
		}
	}
	for _, r := range before {
		used[r.Key] = true
	}
	for i := range rows {
		for key := rows[i].aliases[0]; rows[i].Key == ""; key += "'" {
			if !used[key] {
				rows[i].Key, used[key] = key, true
			}
		}
	}
}
