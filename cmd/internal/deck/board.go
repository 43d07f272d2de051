package deck

import (
	"slices"
	"time"

	"aw/wrap"
)

// item is a line of the list: an agent, or with a heading the start of a group.
type item struct {
	heading string
	agent   wrap.Agent
}

// grouped puts agents under their tmux sessions. They come needy first, and so do the groups.
func grouped(agents []wrap.Agent, places map[int][]tmuxPlace) []item {
	var order []string
	groups := map[string][]item{}
	for _, agent := range agents {
		key, heading := "", "outside tmux"
		if place := places[agent.PID]; len(place) > 0 {
			key, heading = serverOf(agent.Place["TMUX"])+place[0].session, "tmux: "+place[0].sessionName
		}
		if _, started := groups[key]; !started {
			order = append(order, key)
			if len(places) > 0 {
				groups[key] = []item{{heading: heading}}
			}
		}
		groups[key] = append(groups[key], item{agent: agent})
	}
	var items []item
	for _, key := range order {
		items = append(items, groups[key]...)
	}
	return items
}

// board is what aw top shows.
type board struct {
	glyphs        Glyphs
	width, height int
	items         []item
	// picked is the process id of the agent that the user went to. Until then the neediest is chosen.
	picked int
	// scroll is the first item on the screen.
	scroll int
	// preview is the screen of the agent whose process id is previewOf.
	preview   string
	previewOf int
	// remark takes the place of the help until the next key.
	remark string
}

// chosen is the index of the chosen agent, or -1 if there is none.
func (b *board) chosen() int {
	if i := slices.IndexFunc(b.items, func(it item) bool { return it.heading == "" && it.agent.PID == b.picked }); i >= 0 {
		return i
	}
	return slices.IndexFunc(b.items, func(it item) bool { return it.heading == "" })
}

// move goes by a number of agents, and stops at the ends.
func (b *board) move(by int) {
	var agents []int
	for i, it := range b.items {
		if it.heading == "" {
			agents = append(agents, i)
		}
	}
	if len(agents) > 0 {
		to := min(max(slices.Index(agents, b.chosen())+by, 0), len(agents)-1)
		b.picked = b.items[agents[to]].agent.PID
	}
}

// pickAt chooses the agent on a line of the screen, if one is there.
func (b *board) pickAt(line int) bool {
	i := b.scroll + line
	if line < 0 || line >= b.layout().list || i >= len(b.items) || b.items[i].heading != "" {
		return false
	}
	b.picked = b.items[i].agent.PID
	return true
}

// nextTick is the time until an age or a countdown next changes, or 0 if none does.
func (b *board) nextTick(now time.Time) time.Duration {
	var next time.Duration
	for _, it := range b.items {
		for _, from := range []int64{it.agent.Since, it.agent.Until} {
			past := now.Sub(time.Unix(from, 0)) % time.Minute
			if wait := time.Minute - (past+time.Minute)%time.Minute; from != 0 && (next == 0 || wait < next) {
				next = wait
			}
		}
	}
	return next
}
