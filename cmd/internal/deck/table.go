// Package deck shows this machine's wrapped agents and goes to them: aw list, aw top and aw focus.
package deck

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap"

	"github.com/clipperhouse/displaywidth"
)

// Glyphs gives the glyph and the "#rrggbb" of a state, or of "fresh".
type Glyphs func(state string) (glyph, color string)

const (
	gap            = "  "
	maxText        = 1000
	maxFolderWidth = 32
)

// row is an agent as text that is safe to draw.
type row struct {
	glyph, color                           string
	name, state, age, pid, folder, message string
}

func newRow(agent wrap.Agent, glyphs Glyphs, now time.Time) row {
	reading := agent.Record().Read(now)
	r := row{
		name: emit.Line(agent.Name, maxText), state: string(reading.State), pid: strconv.Itoa(agent.PID),
		folder: emit.Line(fromHome(agent.Cwd), maxText), message: emit.Line(agent.Message, maxText),
	}
	r.glyph, r.color = glyphs(reading.Look)
	if reading.Countdown != "" {
		r.state += " " + reading.Countdown
	}
	if agent.Background > 0 {
		r.state += " +" + strconv.Itoa(agent.Background)
	}
	if agent.Since != 0 {
		r.age = age(now.Unix() - agent.Since)
	}
	return r
}

// age is never finer than a minute, so that a live list can sleep.
func age(seconds int64) string {
	switch minutes := seconds / 60; {
	case minutes < 1:
		return "<1m"
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 24*60:
		return fmt.Sprintf("%dh", minutes/60)
	default:
		return fmt.Sprintf("%dd", minutes/(24*60))
	}
}

func fromHome(folder string) string {
	home, _ := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(folder, home); ok && home != "" && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return folder
}

// List prints a table. With a width, each line is cut to it.
func List(out io.Writer, agents []wrap.Agent, glyphs Glyphs, width int) error {
	table := [][]string{{"NAME", "STATE", "AGE", "PID", "FOLDER", "MESSAGE"}}
	for _, agent := range agents {
		r := newRow(agent, glyphs, time.Now())
		if width > 0 {
			r.state, r.folder = r.glyph+" "+r.state, keepEnd(r.folder, maxFolderWidth)
		}
		table = append(table, []string{r.name, r.state, cmp.Or(r.age, "-"), r.pid, cmp.Or(r.folder, "-"), r.message})
	}
	for _, line := range align(table) {
		if width > 0 {
			line = cut(line, width)
		}
		if _, err := fmt.Fprintln(out, line); err != nil {
			return err
		}
	}
	return nil
}

// align pads each column to its widest cell, and leaves out one that is empty.
func align(table [][]string) []string {
	lines := make([]string, len(table))
	if len(table) == 0 {
		return lines
	}
	for column := range table[0] {
		widest := slices.MaxFunc(table, func(a, b []string) int { return cells(a[column]) - cells(b[column]) })
		if width := cells(widest[column]); width > 0 {
			for i := range table {
				lines[i] += pad(table[i][column], width) + gap
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

// cells counts glyphs such as ◆ as one cell in every locale, as terminals do unless told otherwise.
func cells(text string) int { return displaywidth.String(text) }

func pad(text string, width int) string { return text + strings.Repeat(" ", max(width-cells(text), 0)) }

// clip cuts text to a width, and leaves no sign of it.
func clip(text string, width int) string { return displaywidth.TruncateString(text, max(width, 0), "") }

// cut cuts text to a width, and ends it with an ellipsis if there is room.
func cut(text string, width int) string {
	if width <= 1 {
		return clip(text, width)
	}
	return displaywidth.TruncateString(text, width, "…")
}

// keepEnd is cut for text whose end matters most.
func keepEnd(text string, width int) string {
	over := cells(text) - width
	if over <= 0 {
		return text
	}
	for letters := displaywidth.StringGraphemes(text); over >= 0 && letters.Next(); {
		text, over = text[len(letters.Value()):], over-letters.Width()
	}
	return "…" + text
}
