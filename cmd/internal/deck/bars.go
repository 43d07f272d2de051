package deck

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
)

const (
	maxRemark = 400
	// maxFooterLines is for a remark or a line that is being typed.
	maxFooterLines = 5
	minWordsWidth  = 60
)

// fitParts puts as many parts on a line as it holds.
func fitParts(parts []styled.Line, width int) (line styled.Line) {
	for i, part := range parts {
		longer := styled.Join(line, styled.Spaces(min(1+i, gap)), part)
		if longer.Width() > width && i > 0 {
			break
		}
		line = longer
	}
	return line.Cut(width)
}

// header counts the states. At its right it tells of what is not on the screen, given the rows that are.
func (p *page) header(shown map[int]string, now time.Time) styled.Line {
	var parts []styled.Line
	for _, count := range roster.Tally(p.list.Rows, now) {
		words := fmt.Sprint(count.Rows)
		if p.width >= minWordsWidth {
			words = fmt.Sprintf(" %d %s ", count.Rows, count.State)
		}
		parts = append(parts, styled.Join(p.glyph(string(count.State)), p.tinted(words, count.State)))
	}
	if len(parts) == 0 && len(p.list.Rows) > 0 {
		parts = append(parts, p.dim("All quiet"))
	}
	var right styled.Line
	if filter := p.filter.text(); filter != "" {
		right = bold(" /" + filter).Cut(p.width / 3)
	}
	if hidden := len(p.rows(now)) - len(slices.Compact(slices.Sorted(maps.Values(shown)))); hidden > 0 && !p.helping {
		right = styled.Join(right, p.dim(fmt.Sprintf(" +%d more", hidden)))
	}
	left := fitParts(slices.Insert(parts, 0, bold("aw")), p.width-right.Width()-1)
	return styled.Join(left.Fit(p.width-right.Width()-1), right)
}

// footer has the line that is being typed, or a remark, or the keys. Above that it names any source that is in trouble.
func (p *page) footer() (lines []styled.Line, cursor *position) {
	most := min(maxFooterLines, max(p.height/4, 1))
	if p.list.Trouble != nil && p.height >= minHeaderHeight {
		trouble := p.tinted(" Not listed: "+emit.Line(strings.ReplaceAll(p.list.Trouble.Error(), "\n", "; "), maxRemark), emit.Error).Wrap(p.width)
		lines = trouble[:min(len(trouble), 2)]
	}
	if p.remark.text != "" && p.height > 1 {
		said := plain(" " + emit.Line(p.remark.text, maxRemark))
		switch p.remark.tone {
		case good:
			said = p.tinted(said.Plain(), emit.Done)
		case bad:
			said = p.tinted(said.Plain(), emit.Error)
		case neutral:
			said = said.Cut(p.width) // More lines could push a dialog off the screen, just as the user is told to read it.
		}
		wrapped := said.Wrap(p.width)
		lines = append(lines, wrapped[:min(len(wrapped), most)]...)
	}
	switch {
	case p.entry != nil:
		label := styled.Join(bold(" "+p.entry.label).Cut(p.width/2), p.tinted(" › ", emit.Working))
		text, at := p.entry.editor.lines(label, p.width, most)
		if !p.entry.sending {
			cursor = &position{at.column, len(lines) + at.line}
		}
		lines = append(lines, text...)
	case p.remark.text == "" && p.height >= minFooterHeight:
		lines = append(lines, p.keyLine())
	}
	return lines, cursor
}

func (p *page) keyLine() styled.Line {
	key := func(key, meaning string) styled.Line { return styled.Join(bold(key), p.dim(" "+meaning)) }
	if p.helping {
		return p.dim(" Any key goes back.").Cut(p.width)
	}
	var parts []styled.Line
	if r, found := p.chosen(); found {
		parts = append(parts, key("enter", "go"))
		if r.Wrapper != nil && p.preview.view.Dialog == nil {
			parts = append(parts, key("r", "prompt"))
		}
		if r.Wrapper != nil && r.State == emit.Working {
			parts = append(parts, key("x", "interrupt"))
		}
		parts = append(parts, key("↑↓", "choose"), key("u", "unread"), key("/", "filter"))
	}
	last := fitParts([]styled.Line{key("?", "help"), key("q", "quit")}, p.width/2)
	return styled.Join(fitParts(parts, p.width-last.Width()-gap).Fit(p.width-last.Width()-1), last)
}

func (p *page) help(room int) (lines []styled.Line) {
	const keyWidth = 9
	keys := [][2]string{
		{"y", "approve, this once"},
		{"n", "refuse"},
		{"1-9", "pick that option"},
		{"r", "reply, or a new prompt"},
		{"x", "interrupt the turn"},
		{"enter", "go there (or click)"},
		{"↑↓ j k", "choose (or the wheel)"},
		{"g G", "first, last"},
		{"u", "mark unread"},
		{"R", "rename"},
		{"/", "filter"},
		{"q esc", "quit"},
	}
	if room > len(keys) {
		lines = append(lines, nil)
	}
	for _, key := range keys {
		lines = append(lines, styled.Join(bold(" "+key[0]).Fit(keyWidth), plain(key[1])).Cut(p.width))
	}
	note := " An answer reaches only the dialog that you see, once it has been there for a moment. Its keys light up then."
	return slices.Concat(lines, []styled.Line{nil}, p.dim(note).Wrap(p.width))
}
