package tmux

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"aw/emit/internal/board"
)

// draw stores what the board decides for each pane and window, as formats that the glue's @aw_glyph and the like expand.
// The formats name the glue's options for each glyph and its style.
func (u *update) draw() {
	o := u.view.options
	if o == nil {
		return
	}
	var all []board.Entry
	byWindow, firstPane := map[string][]board.Entry{}, map[string]*pane{}
	for _, p := range u.view.distinctPanes() {
		entries := p.record.Shown()
		u.redraw("-p", p, "@aw_pane_drawing", p.drawing, o.glyph(entries, u.now))
		all, byWindow[p.window] = append(all, entries...), append(byWindow[p.window], entries...)
		if firstPane[p.window] == nil {
			firstPane[p.window] = p
		}
	}
	for window, p := range firstPane {
		u.redraw("-w", p, "@aw_window_glyph", p.windowGlyph, o.glyph(byWindow[window], u.now))
		u.redraw("-w", p, "@aw_window_chips", p.windowChips, o.chips(byWindow[window], u.now))
	}
	u.orderRedraw(board.NextChange(all, u.now))
}

func (u *update) redraw(scope string, p *pane, option, old, drawing string) {
	if drawing != old {
		u.setOption(scope, p.id, option, drawing)
	}
}

// orderRedraw has tmux run an update when a countdown next changes.
func (u *update) orderRedraw(at time.Time) {
	if at.IsZero() || at.Unix() == u.view.due {
		return
	}
	due := strconv.FormatInt(at.Unix(), 10)
	u.commands.add("set-option", "-g", "@aw_due", due)
	u.commands.add("run-shell", "-b", "-d", fmt.Sprintf("%.3f", at.Sub(u.now).Seconds()), hookCall("due "+due))
}

// redrawDue is what that timer runs. If it has fired early, the update orders another.
func (s *Server) redrawDue(due string) error {
	return s.change(func(u *update) {
		if u.view.due == int64(number(due)) {
			u.view.due = 0
		}
	})
}

func (o *options) glyph(entries []board.Entry, now time.Time) string {
	if len(entries) == 0 {
		return ""
	}
	top := board.Highest(entries, now)
	return styled(top, "", top.Caption(o.CommandWidth, now), now)
}

func (o *options) chips(entries []board.Entry, now time.Time) string {
	agents, more := board.Chips(entries, o.MaxChips, now)
	if len(agents) == 0 {
		return ""
	}
	var chips []string
	for _, e := range agents {
		chips = append(chips, styled(e, e.Label(o.Labels), "", now))
	}
	if more > 0 {
		chips = append(chips, "+"+strconv.Itoa(more))
	}
	return "[" + strings.Join(chips, " ") + "] "
}

// styled is an entry's glyph between two texts, all in the glyph's style.
func styled(e board.Entry, before, after string, now time.Time) string {
	look := e.Read(now).Look
	glyph := "#{@aw_text_" + look + "}"
	if e.Frame != "" {
		glyph = literal(e.Frame)
	}
	return "#[#{E:@aw_style_" + look + "}]" + literal(before) + glyph + literal(after) + "#[default]"
}

// literal keeps text as it is through a format, by giving the special characters as their codes. A status line
// draws two #s as one, % would go to strftime, tmux 3.4 prints $ with a backslash, and | parts the fields of a view.
func literal(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "#", "##") {
		if strings.ContainsRune("#%$|", r) {
			fmt.Fprintf(&out, "#{a:%d}", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
