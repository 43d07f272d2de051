package deck

import (
	"slices"
	"time"

	"aw/wrap"
)

// item is a line of the list: an agent, or the heading of a group.
type item struct {
	heading string
	agent   wrap.Agent
}

// grouped puts agents under their tmux sessions. They keep their order, and the group of the first comes first.
func grouped(agents []wrap.Agent, sessions map[int]string) []item {
	var order []string
	groups := map[string][]item{}
	for _, agent := range agents {
		key, heading := "", "outside tmux"
		if session, inTmux := sessions[agent.PID]; inTmux {
			key, heading = serverOf(agent)+" "+session, "tmux: "+session
		}
		if _, started := groups[key]; !started {
			order = append(order, key)
			if len(sessions) > 0 {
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

// page is what aw top shows.
type page struct {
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
func (p *page) chosen() int {
	if i := slices.IndexFunc(p.items, func(it item) bool { return it.heading == "" && it.agent.PID == p.picked }); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.items, func(it item) bool { return it.heading == "" })
}

// move goes by a number of agents, and stops at the ends.
func (p *page) move(by int) {
	var agents []int
	for i, it := range p.items {
		if it.heading == "" {
			agents = append(agents, i)
		}
	}
	if len(agents) > 0 {
		to := min(max(slices.Index(agents, p.chosen())+by, 0), len(agents)-1)
		p.picked = p.items[agents[to]].agent.PID
	}
}

// pickAt chooses the agent on a line of the screen, if one is there.
func (p *page) pickAt(line int) bool {
	i := p.scroll + line
	if line < 0 || line >= p.layout().list || i >= len(p.items) || p.items[i].heading != "" {
		return false
	}
	p.picked = p.items[i].agent.PID
	return true
}

// nextTick is the time until an age or a countdown next changes, or 0 if none does.
func (p *page) nextTick(now time.Time) time.Duration {
	var next time.Duration
	for _, it := range p.items {
		for _, from := range []int64{it.agent.Since, it.agent.Until} {
			past := now.Sub(time.Unix(from, 0)) % time.Minute
			if wait := time.Minute - (past+time.Minute)%time.Minute; from != 0 && (next == 0 || wait < next) {
				next = wait
			}
		}
	}
	return next
}
