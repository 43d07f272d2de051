package deck

import (
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"
	"aw/emit"
)

// page is what aw top shows.
type page struct {
	palette
	width, height int
	list          roster.List
	// env is the deck's own environment, which names its pane and the one that it covers.
	env map[string]string

	// choice is the key of the chosen row. Unless it is pinned, it goes to whoever needs the user most.
	choice string
	pinned bool
	// scroll is the first line of the list that is on the screen.
	scroll int

	preview preview
	filter  editor
	// entry is nil unless the user is typing a line.
	entry   *entry
	helping bool
	// armed says that the guard would let a key act.
	armed bool
	// remark takes the place of the keys until the next one is pressed.
	remark remark
}

type tone int

const (
	neutral tone = iota
	good
	bad
)

type remark struct {
	tone tone
	text string
}

// group is the rows of one tab, or those of one machine that no tab shows.
type group struct {
	tab  *panes.Tab
	rows []roster.Row
}

// groups puts the rows that pass the filter under their tabs. They keep their order, and the group of the first comes first.
func (p *page) groups(now time.Time) (groups []group) {
	for _, r := range p.list.Rows {
		if !p.passes(r, now) {
			continue
		}
		var tab *panes.Tab
		if r.Spot != nil {
			tab = r.Spot.Tab
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g.tab == tab && (tab != nil || g.rows[0].Where() == r.Where()) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{tab: tab})
		}
		groups[i].rows = append(groups[i].rows, r)
	}
	return groups
}

// passes says that each word of the filter is somewhere in the row.
func (p *page) passes(r roster.Row, now time.Time) bool {
	words := strings.Fields(strings.ToLower(p.filter.text()))
	if len(words) == 0 {
		return true
	}
	e := r.Entry(now)
	text := strings.ToLower(strings.Join([]string{
		r.Label(), r.Agent, string(e.State), listing.Checkout(r), r.Title, r.Message, listing.Folder(r), e.Where, e.Tab, e.Pane,
	}, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// rows are those on the page, from the top.
func (p *page) rows(now time.Time) (rows []roster.Row) {
	for _, g := range p.groups(now) {
		rows = append(rows, g.rows...)
	}
	return rows
}

func (p *page) chosen() (roster.Row, bool) {
	i := slices.IndexFunc(p.list.Rows, func(r roster.Row) bool { return r.Key == p.choice })
	if i < 0 {
		return roster.Row{}, false
	}
	return p.list.Rows[i], true
}

// rechoose keeps the choice on a row that is there. One that is not pinned goes to the row that needs the user most,
// but never away from one that waits, which the user may be reading.
func (p *page) rechoose(now time.Time) {
	rows := p.rows(now)
	current := slices.IndexFunc(rows, func(r roster.Row) bool { return r.Key == p.choice })
	switch {
	case len(rows) == 0:
		p.choice = ""
	case current >= 0 && (p.pinned || rows[current].Shown(now) == emit.Waiting):
	case rows[0].Needs(now):
		p.choice, p.pinned = rows[0].Key, false
	case current < 0:
		p.choice, p.pinned = rows[max(slices.IndexFunc(rows, p.isCovered), 0)].Key, false
	}
}

// isCovered says that the deck is an overlay on the row's pane.
func (p *page) isCovered(r roster.Row) bool {
	over := p.env["AW_DECK_OVER"]
	if over == "" || r.Spot == nil || r.Spot.Pane.ID != over {
		return false
	}
	own := p.env[map[string]string{"kitty": "KITTY_WINDOW_ID", "wezterm": "WEZTERM_PANE", "tmux": "TMUX_PANE"}[r.Spot.Tab.Host]]
	return roster.NamesPane(p.env, r.Spot.Tab, own)
}

// move goes by a number of rows, and stops at the ends.
func (p *page) move(by int, now time.Time) {
	if rows := p.rows(now); len(rows) > 0 {
		from := slices.IndexFunc(rows, func(r roster.Row) bool { return r.Key == p.choice })
		p.choice, p.pinned = rows[min(max(from+by, 0), len(rows)-1)].Key, true
	}
}

// nextTick is the time until an age or a countdown next changes, or 0 if none does.
func (p *page) nextTick(now time.Time) time.Duration {
	var next time.Duration
	for _, r := range p.list.Rows {
		for _, from := range []int64{r.Since, r.Until} {
			past := now.Sub(time.Unix(from, 0)) % time.Minute
			if wait := time.Minute - (past+time.Minute)%time.Minute; from != 0 && (next == 0 || wait < next) {
				next = wait
			}
		}
	}
	return next
}
