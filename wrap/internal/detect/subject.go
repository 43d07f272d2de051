package detect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	// nearSign is how far a subject may end above the row that a dialog's rule has matched. Text further up is the transcript.
	nearSign = 10
	// nearHeading is how far above that row the dialog's heading may be.
	nearHeading = 14
)

// Subject finds what an approval is for, in a dialog or in a status report's message.
type Subject struct {
	ID string `toml:"id"`
	// In is InDialog or InReport.
	In Region `toml:"in"`
	// Match has a group named message, unless Label says it all.
	Match Pattern `toml:"match"`
	// Label goes in front, such as "Edit" before a file.
	Label string `toml:"label"`
	// Cut matches a dialog that may hide the end of its subject without saying so.
	Cut Pattern `toml:"cut"`
	// BreaksAfter has the characters after which the agent wraps a word.
	BreaksAfter string `toml:"breaks_after"`
	// Vague says that the words are not worth more than the dialog's own question.
	Vague bool `toml:"vague"`

	Source string `toml:"-"`
}

// describe gives a dialog's sign the best message that the screen has.
func (r *Reader) describe(sign Sign, p *page, layout *Layout) Sign {
	if sign.Message != "" && sign.Source != BuiltIn { // The user's rule has said what it wants.
		sign.Detail = Shown
		return sign
	}
	rows := layout.dialogRows(p.snap)
	text, at := textOf(rows), rowOf(sign.Match, p.text(sign.In), rows)
	for _, subject := range r.subjects {
		if message, detail := subject.inDialog(rows, text, at); message != "" {
			sign.Message, sign.Detail = message, detail
			return sign
		}
	}
	if sign.Message == "" && !sign.In.IsOffScreen() {
		sign.Message = cmp.Or(headingOf(rows[:at+1]), lastQuestion(rows[max(0, at-nearHeading):]))
	}
	sign.Message, sign.Detail = strings.Join(strings.Fields(sign.Message), " "), Heading
	return sign
}

// rowOf returns the row in which a pattern's last match in a region begins, or else the last row.
func rowOf(pattern Pattern, region string, rows []row) int {
	matches := pattern.re().FindAllString(region, -1)
	line, _, _ := strings.Cut(matches[len(matches)-1], "\n")
	words := unwrap([]string{unframe(line)})
	for y, r := range slices.Backward(rows) {
		if words != "" && strings.Contains(unwrap([]string{r.text}), words) {
			return y
		}
	}
	return len(rows) - 1
}

// inDialog returns the subject's last match, if that is near the row of the sign.
func (s Subject) inDialog(rows []row, text string, signRow int) (string, Detail) {
	if s.In != InDialog || !s.Match.matches(text) {
		return "", Stock
	}
	matches := s.Match.re().FindAllStringSubmatchIndex(text, -1)
	match, rowAt := matches[len(matches)-1], func(offset int) int { return strings.Count(text[:offset], "\n") }
	if rowAt(match[1]) < signRow-nearSign {
		return "", Stock
	}
	message, isCut := "", false
	if i := s.Match.re().SubexpIndex("message"); i >= 0 && match[2*i] >= 0 {
		from, to := match[2*i], match[2*i+1]
		own := slices.Clone(rows[rowAt(from) : rowAt(to)+1])
		for y, line := range strings.Split(text[from:to], "\n") {
			own[y].text = line
		}
		if message, isCut = joinRows(own, s.BreaksAfter); message != "" && from == 0 {
			message, isCut = "…"+lineBreak+message, true // Its start may be above the window.
		}
	}
	if message != "" && s.Cut.matches(text) {
		message, isCut = message+" …", true
	}
	switch message = s.labelled(message); {
	case s.Vague:
		return message, Heading
	case isCut:
		return message, PartShown
	}
	return message, Shown
}

func (s Subject) labelled(message string) string { return strings.TrimSpace(s.Label + " " + message) }

// describeStatus ranks the message of a status report that the agent waits.
func (r *Reader) describeStatus(report Report) Report {
	report.Detail = Told
	i := slices.IndexFunc(r.subjects, func(s Subject) bool { return s.In == InReport && s.Match.matches(report.Message) })
	if i < 0 {
		return report
	}
	s := r.subjects[i]
	if report.Message, report.Detail = s.labelled(group(s.Match, "message", report.Message)), Flattened; s.Vague {
		report.Detail = Stock
	}
	return report
}

// headingOf returns the question of the dialog that the rows end in, or else its first line if that reads like a title.
func headingOf(rows []row) string {
	top := len(rows) - 1
	for top > 0 && !rowShapes().border.MatchString(rows[top-1].text) {
		top--
	}
	rows = rows[max(top, 0):]
	if question := lastQuestion(rows); question != "" {
		return question
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.text != "" })
	if first < 0 || len(rows)-first > nearHeading {
		return ""
	}
	return strings.TrimSpace(rowShapes().title.FindString(rows[first].text))
}

// lastQuestion returns the last line with a question in it, up to the question mark.
func lastQuestion(rows []row) string {
	for y, r := range slices.Backward(rows) {
		line := strings.TrimPrefix(r.text, "? ") + " "
		end := strings.IndexByte(line, '?')
		if end <= 3 || line[end+1] != ' ' || line[end-1] == ' ' {
			continue
		}
		first := y
		for first > 0 && rows[first-1].start == r.start && rows[first-1].wrapsInto(rows[first]) && strings.Contains(rows[first-1].text, " ") {
			first--
		}
		own := slices.Clone(rows[first : y+1])
		own[y-first].text = line[:end+1]
		question, _ := joinRows(own, "")
		return strings.TrimLeftFunc(question, func(r rune) bool { return r == ' ' || unicode.Is(unicode.So, r) })
	}
	return ""
}
