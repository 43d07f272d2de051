package listing

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"aw/cmd/internal/roster"
	"aw/emit"
)

// Print prints the list once, as a summary or else as JSON.
func (f Format) Print(out io.Writer, rows []roster.Row, now time.Time) error {
	if f.Summary {
		_, err := fmt.Fprintln(out, f.summary(rows, now))
		return err
	}
	entries := []any{}
	for _, r := range rows {
		entries = append(entries, f.entry(r, now))
	}
	return json.NewEncoder(out).Encode(entries)
}

func (f Format) entry(r roster.Row, now time.Time) any {
	if f.All {
		return r.Entry(now)
	}
	return r.Wrapper
}

// bar is a summary with the names that waybar gives to the parts of a module.
type bar struct {
	Text    string `json:"text"`
	Tooltip string `json:"tooltip"`
	// Class is the first state of the summary, or else idle, or none if there is no row.
	Class  string             `json:"class"`
	Counts map[emit.State]int `json:"counts"`
	Total  int                `json:"total"`
}

// summary is one line, such as "◆2 ●1". It has no age, so that it changes only when a row does.
func (f Format) summary(rows []roster.Row, now time.Time) string {
	b := bar{Class: "none", Counts: map[emit.State]int{}, Total: len(rows)}
	var parts, lines []string
	for _, spec := range emit.States() {
		b.Counts[spec.State] = 0
	}
	for _, r := range rows {
		glyph, _ := f.Glyphs(r.Read(now).Look)
		lines = append(lines, emit.Line(strings.Join(strings.Fields(glyph+" "+r.Label()+" "+Checkout(r)), " ")+about(r), maxTooltipLine))
		b.Class = string(emit.Idle)
		b.Counts[r.Shown(now)]++
	}
	for i, count := range roster.Tally(rows, now) {
		glyph, _ := f.Glyphs(string(count.State))
		if parts = append(parts, fmt.Sprint(glyph, count.Rows)); i == 0 {
			b.Class = string(count.State)
		}
	}
	if b.Text, b.Tooltip = strings.Join(parts, " "), strings.Join(lines, "\n"); !f.JSON {
		return b.Text
	}
	// Bars read a tooltip as Pango's markup, and an agent's words must stay text there.
	b.Tooltip = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(b.Tooltip)
	line, _ := json.Marshal(b) // Strings and numbers cannot fail.
	return string(line)
}

const maxTooltipLine = 100

func about(r roster.Row) string {
	for _, words := range []string{r.Message, r.Title} {
		if words != "" {
			return " — " + words
		}
	}
	return ""
}
