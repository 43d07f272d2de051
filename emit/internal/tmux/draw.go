package tmux

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// draw stores what the board decides for each pane and window, as formats that the glue's @aw_glyph and the like expand.
// The formats name the glue's options for each glyph and its style.
func (u *update) draw() {
	var all []board.Entry
	byWindow, firstPane := map[string][]board.Entry{}, map[string]*pane{}
	for _, p := range u.view.distinctPanes() {
		all, byWindow[p.window] = append(all, p.record.Known()...), append(byWindow[p.window], p.record.Shown()...)
		firstPane[p.window] = cmp.Or(firstPane[p.window], p)
	}
	u.wakeAt(board.NextChange(all, u.now))
	o := u.view.options
	if summary := o.summary(all, u.now); summary != u.view.summary {
		u.commands.add("set-option", "-g", "@aw_summary", summary)
	}
	if o == nil {
		return
	}
	for _, p := range u.view.distinctPanes() {
		u.redraw("-p", p.id, "@aw_pane_drawing", p.drawing, o.glyph(p.record.Shown(), u.now))
	}
	for window, p := range firstPane {
		u.redraw("-w", p.id, "@aw_window_glyph", p.windowGlyph, o.glyph(byWindow[window], u.now))
		u.redraw("-w", p.id, "@aw_window_chips", p.windowChips, o.chips(byWindow[window], u.now))
	}
	for _, s := range u.view.sessions {
		var entries []board.Entry
		for _, p := range u.view.panes {
			if p.session == s.id {
				entries = append(entries, p.record.Shown()...)
			}
		}
		u.redraw("-", s.id, "@aw_session_drawing", s.drawing, o.glyph(entries, u.now))
	}
}

func (u *update) redraw(scope, target, option, old, drawing string) {
	if drawing != old {
		u.setOption(scope, target, option, drawing)
	}
}

// summary counts the whole server by state. With no glue, o is nil, and the glyphs are the plain default ones.
func (o *options) summary(entries []board.Entry, now time.Time) string {
	var counts []string
	for _, tally := range board.Summary(entries, now) {
		count := strconv.Itoa(tally.Count)
		if o == nil {
			counts = append(counts, tally.State.Spec().Glyph+count)
		} else {
			counts = append(counts, styled(board.Entry{Record: board.Record{Info: protocol.Info{State: tally.State}}}, "", count, now))
		}
	}
	return strings.Join(counts, " ")
}

func (o *options) glyph(entries []board.Entry, now time.Time) string {
	if len(entries) == 0 {
		return ""
	}
	top := board.Highest(entries, now)
	return styled(top, "", top.Caption(o.CommandWidth, now), now)
}

func (o *options) chips(entries []board.Entry, now time.Time) string {
	agents, more := board.Chips(entries, o.Labels, o.MaxChips, now)
	if len(agents) == 0 {
		return ""
	}
	var chips []string
	for _, e := range agents {
		chips = append(chips, styled(e.Entry, e.Text, "", now))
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
// draws two #s as one, % would go to strftime, tmux 3.4 prints $ with a backslash, | parts the fields of a view,
// and a comma or a brace would end a branch of a condition.
func literal(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "#", "##") {
		if strings.ContainsRune("#%$|,{}", r) {
			fmt.Fprintf(&out, "#{a:%d}", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
