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
	if c := parseCell(&text); text == "" {
		return c
	}
	return nil
}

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
