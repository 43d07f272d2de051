package tmux

import (
	"fmt"
	"slices"
	"strings"
)

// axis is a direction in a window.
type axis int

const (
	across axis = iota
	down
)

// cell is a part of a window's layout: a pane, or several cells in a row or a column with a border between each two.
type cell struct {
	at, size [2]int
	// pane is the id of a cell that has no parts.
	pane  string
	along axis
	parts []*cell
}

// parseLayout reads a value of #{window_layout}. It returns nil for anything else.
func parseLayout(text string) *cell {
	_, text, _ = strings.Cut(text, ",") // This drops the checksum.
	text, _, _ = strings.Cut(text, floatingMark)
	if c := parseCell(&text); text == "" {
		return c
	}
	return nil
}

// floatingMark begins the list of floating panes, which came with tmux 3.7.
const floatingMark = "<"

func hasFloatingPanes(layout string) bool { return strings.Contains(layout, floatingMark) }

// parseCell takes WxH,X,Y from the text, and then a pane's number, a row in braces or a column in brackets.
func parseCell(text *string) *cell {
	take := func(mark string) (found bool) {
		*text, found = strings.CutPrefix(*text, mark)
		return found
	}
	digits := func() string {
		all := *text
		*text = strings.TrimLeft(all, "0123456789")
		return all[:len(all)-len(*text)]
	}
	c := &cell{}
	for i, field := range []*int{&c.size[across], &c.size[down], &c.at[across], &c.at[down]} {
		if !take([]string{"", "x", ",", ","}[i]) {
			return nil
		}
		*field = number(digits())
	}
	end := "}"
	switch {
	case take(","):
		c.pane = "%" + digits()
		return c
	case take("["):
		c.along, end = down, "]"
	case !take("{"):
		return nil
	}
	for more := true; more; more = take(",") {
		c.parts = append(c.parts, parseCell(text))
	}
	if slices.Contains(c.parts, nil) || !take(end) {
		return nil
	}
	return c
}

// String gives the layout as select-layout takes it.
func (c *cell) String() string {
	body := c.body()
	var sum uint16
	for i := range len(body) {
		sum = sum>>1 + sum<<15 + uint16(body[i])
	}
	return fmt.Sprintf("%04x,%s", sum, body)
}

func (c *cell) body() string {
	head := fmt.Sprintf("%dx%d,%d,%d", c.size[across], c.size[down], c.at[across], c.at[down])
	if c.parts == nil {
		return head + "," + c.pane[1:]
	}
	var parts []string
	for _, part := range c.parts {
		parts = append(parts, part.body())
	}
	brackets := [2]string{"{}", "[]"}[c.along]
	return head + brackets[:1] + strings.Join(parts, ",") + brackets[1:]
}

// leaves lists the panes' cells in tmux's order.
func (c *cell) leaves() (leaves []*cell) {
	if c == nil {
		return nil
	} else if c.parts == nil {
		return []*cell{c}
	}
	for _, part := range c.parts {
		leaves = append(leaves, part.leaves()...)
	}
	return leaves
}

// panes lists the panes' ids in tmux's order.
func (c *cell) panes() (ids []string) {
	for _, leaf := range c.leaves() {
		ids = append(ids, leaf.pane)
	}
	return ids
}

// least is the smallest size that gives each pane one cell.
func (c *cell) least(a axis) int {
	sum, most := -1, 1
	for _, part := range c.parts {
		least := part.least(a)
		sum, most = sum+least+1, max(most, least)
	}
	if a == c.along {
		return max(sum, 1)
	}
	return most
}

// fitted returns a copy with another place and size, whose parts keep their proportions. The size must not be below the least.
func (c *cell) fitted(at, size [2]int) *cell {
	fit, a := &cell{at: at, size: size, pane: c.pane, along: c.along}, c.along
	// Each length here includes the border that follows.
	total, passed, reserved := 0, 0, c.least(a)+1
	for _, part := range c.parts {
		total += part.size[a] + 1
	}
	start, room := at[a], size[a]+1
	for _, part := range c.parts {
		least := part.least(a) + 1
		passed, reserved = passed+part.size[a]+1, reserved-least
		end := min(max(start+(2*passed*room+total)/(2*total), at[a]+least), start+room-reserved)
		size[a] = end - at[a] - 1
		fit.parts, at[a] = append(fit.parts, part.fitted(at, size)), end
	}
	return fit
}

// without returns the layout in which the other panes share a pane's room. It is nil if there are none.
func (c *cell) without(pane string) *cell {
	if c == nil || c.pane == pane && c.parts == nil {
		return nil
	} else if !slices.Contains(c.panes(), pane) {
		return c
	}
	rest := &cell{along: c.along}
	for _, part := range c.parts {
		if part = part.without(pane); part != nil {
			rest.add(part)
		}
	}
	if len(rest.parts) == 1 {
		rest = rest.parts[0]
	}
	return rest.fitted(c.at, c.size)
}

// add appends a part. As in tmux, a row in a row is dissolved, and so is a column in a column.
func (c *cell) add(part *cell) {
	if part.parts != nil && part.along == c.along {
		c.parts = append(c.parts, part.parts...)
	} else {
		c.parts = append(c.parts, part)
	}
}

// beside returns a window's layout with one more pane, of full height, at its right.
func (c *cell) beside(pane string, width int) *cell {
	left, height := c.size[across]-width, c.size[down]
	row := &cell{size: c.size}
	row.add(c.fitted(c.at, [2]int{left - 1, height}))
	row.add(&cell{at: [2]int{left, 0}, size: [2]int{width, height}, pane: pane})
	return row
}
