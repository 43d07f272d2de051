package deck

import (
	"cmp"
	"slices"
	"time"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
)

// A map is two lines high, each of which has two dots, one above the other. These are its widths.
const (
	mapDots   = 4
	wideMap   = 8
	narrowMap = 5
)

// panesOf leaves out the deck's own pane, and any that has no area.
func (p *page) panesOf(tab *panes.Tab) []panes.Pane {
	if tab == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(tab.Panes), func(pane panes.Pane) bool {
		hasRow := slices.ContainsFunc(p.list.Rows, func(r roster.Row) bool { return r.Spot != nil && r.Spot.Tab == tab && r.Spot.Pane.ID == pane.ID })
		return pane.Area.Width <= 0 || pane.Area.Height <= 0 || !hasRow && roster.NamesPane(p.env, tab, pane.ID)
	})
}

// dotsOf says which pane each dot of a map is in, or -1. Each pane gets a dot if it can, however small it is.
func dotsOf(all []panes.Pane, width int) (dots [mapDots][]int) {
	var columns, lines []int
	for _, pane := range all {
		columns, lines = append(columns, pane.Area.Left), append(lines, pane.Area.Top)
	}
	right := slices.MaxFunc(all, func(a, b panes.Pane) int { return a.Area.Left + a.Area.Width - b.Area.Left - b.Area.Width }).Area
	bottom := slices.MaxFunc(all, func(a, b panes.Pane) int { return a.Area.Top + a.Area.Height - b.Area.Top - b.Area.Height }).Area
	across, down := scale(columns, right.Left+right.Width, width), scale(lines, bottom.Top+bottom.Height, mapDots)
	for y := range dots {
		for x := range width {
			dots[y] = append(dots[y], slices.IndexFunc(all, func(pane panes.Pane) bool {
				a := pane.Area
				return across[x] >= a.Left && across[x] < a.Left+a.Width && down[y] >= a.Top && down[y] < a.Top+a.Height
			}))
		}
	}
	return dots
}

// scale gives each of count dots the edge, of those at which panes start, that it comes after.
func scale(edges []int, end, count int) []int {
	slices.Sort(edges)
	edges = slices.Compact(edges)
	after, span, next := make([]int, count), end-edges[0], 0
	for i, edge := range edges {
		toScale := ((edge-edges[0])*count*2 + span) / (2 * span)
		start := max(min(toScale, count-(len(edges)-i)), next)
		for dot := start; dot < count; dot++ {
			after[dot] = edge
		}
		next = start + 1
	}
	return after
}

// splitMap draws a tab's panes to scale, each in the colour of its state. The chosen one is the brightest.
// A tab that is not split has no map.
func (p *page) splitMap(g group, width int, now time.Time) []styled.Line {
	all := p.panesOf(g.tab)
	if !slices.ContainsFunc(all, func(pane panes.Pane) bool { return pane.Area != all[0].Area }) {
		return nil
	}
	// Of panes that cover each other, one with a record is drawn.
	slices.SortStableFunc(all, func(a, b panes.Pane) int { return min(len(b.Records), 1) - min(len(a.Records), 1) })
	dots := dotsOf(all, width)
	lines := make([]styled.Line, mapDots/2)
	for y := range lines {
		for x := range width {
			upper, lower := dots[2*y][x], dots[2*y+1][x]
			// The blocks that do not fill their cell leave a hairline between two panes.
			cell := styled.Cell{Text: "█", Width: 1, Style: styled.Style{Fg: p.paneColor(g, all, upper, now)}}
			switch {
			case upper < 0 && lower < 0:
				cell.Text = " "
			case upper != lower:
				cell.Text, cell.Style.Bg = "▀", p.paneColor(g, all, lower, now)
			case x+1 < width && dots[2*y][x+1] != upper && dots[2*y+1][x+1] != upper:
				cell.Text = "▊"
			case y > 0 && dots[2*y-1][x] != upper:
				cell.Text = "▇"
			}
			lines[y] = append(lines[y], cell)
		}
	}
	return lines
}

func (p *page) paneColor(g group, all []panes.Pane, i int, now time.Time) styled.Color {
	if i < 0 {
		return p.theme.Bg
	}
	var state emit.State
	isChosen := false
	for _, r := range p.list.Rows {
		if r.Spot != nil && r.Spot.Tab == g.tab && r.Spot.Pane.ID == all[i].ID {
			if isChosen = isChosen || r.Key == p.choice; r.Shown(now).Spec().Rank > state.Spec().Rank {
				state = r.Shown(now)
			}
		}
	}
	_, hex := p.glyphs(string(state))
	grey := styled.RGB(128, 128, 128)
	color, faded := cmp.Or(styled.Hex(hex), grey), 0.4
	if isChosen {
		faded = 0
	} else if state == "" {
		faded = 0.72
	}
	// Neighbours in one state differ a little, so that the line between them shows.
	return color.Blend(cmp.Or(p.theme.Bg, styled.RGB(64, 64, 64)), faded+0.07*float64(i%2))
}
