package deck

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
)

const (
	// minTableWidth is the least at which a row is one line of columns. Below it, what the agent does goes underneath.
	minTableWidth = 72
	minMapWidth   = 28
	minAgeWidth   = 20
	gap           = 2
)

// listLine has the key of its row, if it is part of one.
type listLine struct {
	styled.Line
	key string
}

// density is how much a list shows of each row.
type density struct {
	// spaced puts an empty line around each group, and grouped a heading above it.
	spaced, grouped bool
	// details is how many lines may go under a row of a narrow list.
	details int
}

// listLines draws the roomiest list that fits a height, or else the densest.
func (p *page) listLines(width, height int, now time.Time) (lines []listLine) {
	groups := p.groups(now)
	for _, d := range []density{{true, true, 2}, {true, true, 1}, {false, true, 1}, {false, true, 0}, {}} {
		if lines = p.listAt(d, groups, width, now); len(lines) <= height {
			break
		}
	}
	return lines
}

func (p *page) listAt(d density, groups []group, width int, now time.Time) (lines []listLine) {
	hasTabs := slices.ContainsFunc(groups, func(g group) bool { return g.rows[0].Where() != "" })
	t := p.newTable(groups, width, hasTabs && !d.grouped, now)
	t.isNarrow, t.details = width < minTableWidth, d.details
	mapWidth := wideMap
	if t.isNarrow {
		mapWidth = narrowMap
	}
	for i, g := range groups {
		var picture []styled.Line
		if d.grouped && width >= minMapWidth {
			picture = p.splitMap(g, mapWidth, now)
		}
		if t.width = width; picture != nil {
			t.width -= picture[0].Width() + gap
		}
		var block []listLine
		if d.grouped && hasTabs {
			block = append(block, listLine{Line: p.heading(g)})
		}
		for _, r := range g.rows {
			for _, line := range t.lines(r) {
				block = append(block, listLine{line, r.Key})
			}
		}
		if d.spaced && (i > 0 || p.height >= minHeaderHeight) {
			lines = append(lines, listLine{})
		}
		for n, part := range fill(picture, len(block)) {
			if block[n].Line = block[n].Cut(t.width); part != nil {
				block[n].Line = styled.Join(block[n].Fit(t.width+1), part)
			}
		}
		lines = append(lines, block...)
	}
	if d.spaced {
		lines = append(lines, listLine{})
	}
	return lines
}

// heading leaves out a tab's title if it only repeats what a row says.
func (p *page) heading(g group) styled.Line {
	if g.tab == nil {
		return p.dim(" " + cmp.Or(g.rows[0].Where(), "elsewhere"))
	}
	title := emit.Line(g.tab.Title, maxTitle)
	if slices.ContainsFunc(g.rows, func(r roster.Row) bool {
		return title == r.Label() || title == r.Who() || r.Title != "" && strings.Contains(title, r.Title)
	}) {
		title = ""
	}
	heading := p.dim(" " + roster.TabName(g.tab))
	if title != "" {
		heading = styled.Join(heading, p.rule(" · "), p.dim(title))
	}
	return heading
}

const maxTitle = 200

// table draws rows so that their columns line up.
type table struct {
	*page
	now      time.Time
	width    int
	isNarrow bool
	details  int
	indent   int
	// These are the widths of the columns. One that is 0 is left out.
	glyph, name, state, age, checkout, where, title int
}

// checkout says where a row works: in a project's branch, or else in a folder.
func checkout(r roster.Row) string {
	switch {
	case listing.Checkout(r) == "":
		return listing.Folder(r)
	case r.IsRemote() && r.Wrapper == nil:
		return r.Host + " " + listing.Checkout(r)
	}
	return listing.Checkout(r)
}

func (p *page) newTable(groups []group, width int, withWhere bool, now time.Time) table {
	t := table{page: p, now: now, width: width, indent: min(width/minMapWidth, 1)}
	for _, g := range groups {
		for _, r := range g.rows {
			t.glyph = max(t.glyph, p.glyph(r.Read(now).Look).Width())
			t.name = max(t.name, min(plain(r.Label()).Width(), max(width/3, 8)))
			t.state = max(t.state, len(listing.State(r, now)))
			t.age = max(t.age, len(listing.Age(r, now)))
			t.checkout = max(t.checkout, min(plain(checkout(r)).Width(), width/4))
			t.title = max(t.title, min(plain(r.Title).Width(), width/4))
			if withWhere {
				t.where = max(t.where, min(plain(r.Where()).Width(), width/5))
			}
		}
	}
	return t
}

func (t table) lines(r roster.Row) []styled.Line {
	look := r.Read(t.now).Look
	name := plain(r.Label())
	if r.Needs(t.now) || r.Key == t.choice {
		name = bold(r.Label())
	}
	head := styled.Join(styled.Spaces(t.indent), t.page.glyph(look).Fit(t.glyph+1), name.Cut(t.name).Fit(t.name+gap))
	var lines []styled.Line
	if t.isNarrow {
		lines = t.card(r, head)
	} else {
		lines = []styled.Line{t.columns(r, head, look)}
	}
	for i, line := range lines {
		if r.Key == t.choice {
			lines[i] = styled.Join(styled.Text("▌", t.tint(look)), line.Fit(t.width-1))
			if lines[i] = t.highlight(lines[i]); !t.theme.IsKnown() { // Reversed, the glyph would lose its colour.
				copy(lines[i], styled.Join(styled.Text("▌", t.tint(look)), line.Clip(t.indent+t.glyph+1)))
			}
		} else {
			lines[i] = styled.Join(styled.Spaces(1), line.Cut(t.width-1))
		}
	}
	return lines
}

func (t table) columns(r roster.Row, line styled.Line, look string) styled.Line {
	for _, column := range []struct {
		text  styled.Line
		width int
	}{
		{styled.Text(listing.State(r, t.now), t.tint(look)), t.state},
		{t.dim(strings.Repeat(" ", t.age-len(listing.Age(r, t.now))) + listing.Age(r, t.now)), t.age},
		{t.dim(r.Where()).Cut(t.where), t.where},
		{t.dim(checkout(r)).KeepEnd(t.checkout), t.checkout},
	} {
		if column.width > 0 {
			line = styled.Join(line, column.text.Fit(column.width+gap))
		}
	}
	if r.Message == "" {
		return styled.Join(line, plain(r.Title))
	}
	if t.title == 0 {
		return styled.Join(line, plain(r.Message))
	}
	return styled.Join(line, plain(r.Title).Fit(t.title), t.dim("  "+r.Message))
}

// card is a row of a narrow list.
func (t table) card(r roster.Row, head styled.Line) []styled.Line {
	room := t.width - 1
	var age styled.Line
	if t.width >= minAgeWidth {
		age = t.dim(" " + cmp.Or(r.Read(t.now).Countdown, listing.Age(r, t.now)) + " ")
	}
	where := t.dim(checkout(r))
	if free := room - head.Width() - age.Width(); where.Width() > free && r.Branch != "" {
		where = t.dim(r.Branch).Cut(free)
	} else {
		where = where.KeepEnd(free)
	}
	lines := []styled.Line{styled.Join(styled.Join(head, where).Clip(room-age.Width()).Fit(room-age.Width()), age)}
	indent := styled.Spaces(t.indent + t.glyph + 1)
	if r.Title != "" {
		lines = append(lines, styled.Join(indent, plain(r.Title)))
	}
	if r.Message != "" {
		lines = append(lines, styled.Join(indent, t.dim(r.Message)))
	}
	return lines[:min(len(lines), 1+t.details)]
}
