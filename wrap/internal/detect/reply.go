package detect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"aw/wrap/internal/screen"
)

const (
	// rowsBefore is how many rows the key follows is given.
	rowsBefore = 3
	// maxParagraph is more rows than a message has room for in the narrowest window.
	maxParagraph = 12
	// pinnedRows at the top of a screen may hold a heading, under which the transcript scrolls.
	pinnedRows = 2
	// anchorRows is how many rows must stay the same for two frames to show one reply.
	anchorRows = 2
)

// ReplyShape says how to find the model's last reply. The search goes up from the prompt, a row at a time.
type ReplyShape struct {
	// Start matches a reply's first row, up to where its text begins.
	Start Pattern `toml:"start"`
	// Follows must match the rows above that one. It is for an agent whose replies have no mark.
	Follows Pattern `toml:"follows"`
	// Below matches a row that stands between a reply and the prompt, such as "Worked for 3s".
	Below Pattern `toml:"below"`
	// Stop matches a row that is no part of a reply, and so ends the search.
	Stop Pattern `toml:"stop"`
	// Unless matches the first paragraph of something that only looks like a reply, such as a tool's call.
	Unless Pattern `toml:"unless"`
	// Styled says that the agent draws its thoughts in italics, and prompts and tools on a background.
	Styled bool `toml:"styled"`
}

func (s ReplyShape) or(other ReplyShape) ReplyShape {
	return ReplyShape{
		Start: cmp.Or(s.Start, other.Start), Follows: cmp.Or(s.Follows, other.Follows), Below: cmp.Or(s.Below, other.Below),
		Stop: cmp.Or(s.Stop, other.Stop), Unless: cmp.Or(s.Unless, other.Unless), Styled: s.Styled || other.Styled,
	}
}

// Reply is the last reply, as far as a screen shows it.
type Reply struct {
	// Line is its first line, or "" if that is not known.
	Line string
	// Text is its rows as they stand on the screen, blank ones too.
	Text []string
	// rows are those of its rows that have text. isCut says that it begins above them.
	rows  []string
	isCut bool
}

// After returns the reply with the first line that an earlier frame showed, if that has scrolled away since.
func (r Reply) After(earlier Reply) Reply {
	// The last row may have been half written.
	if whole := earlier.rows[:max(len(earlier.rows)-1, 0)]; r.isCut && len(whole) >= anchorRows {
		anchor := whole[len(whole)-anchorRows:]
		for y := range len(r.rows) - anchorRows + 1 {
			if slices.Equal(r.rows[y:y+anchorRows], anchor) {
				r.Line = earlier.Line
			}
		}
	}
	return r
}

// Reply finds the reply that ends a screen's transcript, of which it also reads some lines that have scrolled off.
// It returns false if the screen does not show that end. Unlike Read, it changes nothing.
func (r *Reader) Reply(s *screen.Screen, linesAbove int) (Reply, bool) {
	snap := s.Snapshot()
	shape, layout := r.generic.Reply, &r.generic.Layout
	if r.own != nil && r.own.Reply.Start.isSet() {
		shape = r.own.Reply
	}
	if r.layoutFits {
		layout = &r.own.Layout
	}
	prompt, found := layout.findPrompt(snap)
	if !found {
		return Reply{}, false
	}
	if shape.Styled || s.IsAlternate() { // The history has no styles, and is that of the main screen.
		linesAbove = 0
	}
	lines, edge := slices.Concat(s.Above(linesAbove), snap.Lines[:prompt.top]), snap.Cols
	if shape.Styled {
		eraseThoughts(lines, s)
	}
	if prompt.shape.Crop {
		edge = screen.Width(snap.Lines[prompt.bottom])
	}
	var reply Reply
	var paragraph []string
	for y, seen := len(lines)-1, 0; y >= 0; y-- {
		line := strings.TrimRight(screen.Crop(withoutScrollBar(lines[y], snap.Cols), edge), " ")
		if line == "" {
			paragraph, reply.Text = nil, append(reply.Text, "")
			continue
		}
		switch seen++; {
		case seen <= recentItems && layout.Scrolled.matches(line):
			return Reply{}, false
		case shape.Below.matches(line):
			reply, paragraph = Reply{}, nil
			continue
		case len(reply.rows) == 0 && layout.Ignore.matches(line):
			continue
		}
		paragraph = slices.Insert(paragraph[:min(len(paragraph), maxParagraph)], 0, line)
		isBoxed := shape.Styled && s.StyleAt(len(indentOf(line)), y).HasBackground()
		if !isBoxed && shape.startsAt(line, lines[max(0, y-rowsBefore):y], edge) {
			mark := shape.Start.re().FindStringIndex(line)[1]
			reply.rows, reply.Text = append(reply.rows, line), append(reply.Text, line[mark:])
			reply.Line = shape.firstLine(paragraph, edge)
			return reply.turnedOver(screen.Width(line[:mark])), true
		}
		if !isBoxed && !shape.Stop.matches(line) {
			reply.rows, reply.Text = append(reply.rows, line), append(reply.Text, line)
		} else if y >= pinnedRows {
			return Reply{}, true
		}
	}
	reply.isCut = true
	return reply.turnedOver(0), true
}

// turnedOver puts the rows of a search that went upwards in their order, and takes the margin off the text.
func (r Reply) turnedOver(margin int) Reply {
	slices.Reverse(r.rows)
	slices.Reverse(r.Text)
	for i, line := range r.Text {
		r.Text[i] = strings.TrimPrefix(line, strings.Repeat(" ", margin))
	}
	return r
}

func eraseThoughts(lines []string, s *screen.Screen) {
	for y, line := range lines {
		first, last := len(indentOf(line)), screen.Width(line)-1
		if line != "" && s.StyleAt(first, y).Attributes&s.StyleAt(last, y).Attributes&screen.Italic != 0 && !strings.HasPrefix(line[first:], "│") {
			lines[y] = "" // A quotation is in italics too, but has a bar.
		}
	}
}

func (s ReplyShape) startsAt(line string, before []string, edge int) bool {
	if !s.Start.matches(line) || s.Stop.matches(line) && s.Follows.isSet() {
		return false
	}
	var above strings.Builder
	for _, row := range before {
		above.WriteString(strings.TrimRight(screen.Crop(row, edge), " ") + "\n")
	}
	return !s.Follows.isSet() || s.Follows.matches(above.String())
}

// firstLine undoes the wrapping of a reply's first rows.
func (s ReplyShape) firstLine(paragraph []string, edge int) string {
	if s.Unless.matches(strings.Join(paragraph, "\n")) {
		return ""
	}
	at := s.Start.re().FindStringIndex(paragraph[0])[1]
	rows := []row{newRow(strings.Repeat(" ", screen.Width(paragraph[0][:at]))+paragraph[0][at:], edge)}
	for _, line := range paragraph[1:] {
		rows = append(rows, newRow(line, edge))
	}
	text, _ := joinRows(rows, "")
	return FirstLine(strings.ReplaceAll(text, lineBreak, "\n"))
}

// markdownPatterns find the marks that mean nothing in one line of plain text.
type markdownPatterns struct {
	// decoration is a line that says nothing: a fence, a rule, or the edge of a table.
	decoration *regexp.Regexp
	// lead is the mark of a heading, a quotation or a list's item.
	lead *regexp.Regexp
	// span is bold text, code or a link. One of its groups is the text.
	span *regexp.Regexp
}

var markdown = sync.OnceValue(func() markdownPatterns {
	return markdownPatterns{
		decoration: regexp.MustCompile("^(```|~~~)[^`]*$|^[[:punct:]\\s─-╿]*$"),
		lead:       regexp.MustCompile(`^((#{1,6}|[-*+•]( \[[ xX]\])?) +|>+ *)+`),
		span:       regexp.MustCompile("`([^`]+)`|\\B\\*{2,3}([^*\\s][^*]*)\\*{2,3}|^\\*([^*\\s][^*]*)\\*|^_([^_]+)_$|!?\\[([^]]+)\\]\\([^) ]+\\)"),
	}
})

// FirstLine returns the first line of a reply that says something, without its Markdown.
func FirstLine(reply string) string {
	marks := markdown()
	for line := range strings.Lines(reply) {
		if line = strings.TrimSpace(line); !marks.decoration.MatchString(line) {
			line = strings.Trim(marks.lead.ReplaceAllString(line, ""), "| ")
			for range 2 { // Code may stand inside bold text.
				line = marks.span.ReplaceAllString(line, "$1$2$3$4$5")
			}
			return line
		}
	}
	return ""
}
