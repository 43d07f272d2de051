// Package listing prints the list of agents for people and for scripts: as a table, as a summary, and as it changes.
package listing

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
)

// Glyphs gives the glyph and the "#rrggbb" of a state, or of "fresh".
type Glyphs func(state string) (glyph, color string)

const (
	gap            = "  "
	maxText        = 1000
	maxFolderWidth = 32
	maxTitleWidth  = 32
)

// Format says how a list is printed.
type Format struct {
	Glyphs Glyphs
	// Width is the terminal's, and 0 for a pipe.
	Width int
	// All says that the list has more than the wrapped agents.
	All     bool
	JSON    bool
	Summary bool
}

// State is a row's state as it is shown, with its countdown and the number of its background tasks.
func State(r roster.Row, now time.Time) string {
	reading := r.Read(now)
	state := strings.TrimSpace(string(reading.State) + " " + reading.Countdown)
	if r.Background > 0 {
		state += " +" + strconv.Itoa(r.Background)
	}
	return state
}

// Age is never finer than a minute, so that a live list can sleep. It is empty for a record with no time.
func Age(r roster.Row, now time.Time) string {
	switch minutes := (now.Unix() - r.Since) / 60; {
	case r.Since == 0:
		return ""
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

// Folder begins with ~ for the home folder, and with the host's name for another machine.
func Folder(r roster.Row) string {
	if r.IsRemote() {
		return strings.TrimSuffix(r.Host+":"+r.Cwd, ":")
	}
	home, _ := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(r.Cwd, home); ok && home != "" && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return r.Cwd
}

// Checkout gives the project and the branch, as in api:fix-login.
func Checkout(r roster.Row) string { return strings.Trim(r.Project+":"+r.Branch, ":") }

func text(s string) styled.Line { return styled.Text(emit.Line(s, maxText), styled.Style{}) }

type column struct {
	heading string
	of      func(roster.Row) string
}

// columns keeps to six in a plain list on a pipe, because scripts take all that follows the fifth for the message.
func (f Format) columns(rows []roster.Row, now time.Time) []column {
	shorten := func(s string, width int, cut func(styled.Line, int) styled.Line) string {
		if f.Width == 0 {
			return s
		}
		return cut(text(s), width).Plain()
	}
	columns := []column{
		{"NAME", roster.Row.Label},
		{"STATE", func(r roster.Row) string {
			if glyph, _ := f.Glyphs(r.Read(now).Look); f.Width > 0 {
				return glyph + " " + State(r, now)
			}
			return State(r, now)
		}},
		{"AGE", func(r roster.Row) string { return Age(r, now) }},
		{"PID", func(r roster.Row) string {
			if r.Wrapper == nil {
				return ""
			}
			return strconv.Itoa(r.Wrapper.PID)
		}},
	}
	if f.All {
		columns = append(columns, column{"PANE", func(r roster.Row) string { return r.Entry(now).Pane }}, column{"WHERE", roster.Row.Where})
	}
	columns = append(columns, column{"FOLDER", func(r roster.Row) string { return shorten(Folder(r), maxFolderWidth, styled.Line.KeepEnd) }})
	for _, extra := range []column{
		{"BRANCH", func(r roster.Row) string { return r.Branch }},
		{"TITLE", func(r roster.Row) string { return shorten(r.Title, maxTitleWidth, styled.Line.Cut) }},
	} {
		isUsed := false
		for _, r := range rows {
			isUsed = isUsed || extra.of(r) != ""
		}
		if f.Width > 0 && isUsed || f.Width == 0 && f.All {
			columns = append(columns, extra)
		}
	}
	return append(columns, column{"MESSAGE", func(r roster.Row) string { return r.Message }})
}

// Table is printed in parts, as its rows come.
type Table struct {
	columns []column
	widths  []int
	printed map[string]bool
}

// Add prints the rows that are new, in columns as wide as the widest cell so far. On a terminal, each line is cut to the width.
func (t *Table) Add(out io.Writer, f Format, rows []roster.Row, now time.Time) error {
	var lines [][]styled.Line
	add := func(cell func(column) string) {
		var cells []styled.Line
		for n, c := range t.columns {
			cells = append(cells, text(cell(c)))
			t.widths[n] = max(t.widths[n], cells[n].Width())
		}
		lines = append(lines, cells)
	}
	if t.columns == nil {
		t.columns, t.printed = f.columns(rows, now), map[string]bool{}
		t.widths = make([]int, len(t.columns))
		add(func(c column) string { return c.heading })
	}
	for _, r := range rows {
		if !t.printed[r.Key] {
			t.printed[r.Key] = true
			add(func(c column) string {
				if c.heading == "MESSAGE" {
					return c.of(r)
				}
				return cmp.Or(c.of(r), "-")
			})
		}
	}
	for _, cells := range lines {
		var line styled.Line
		for n, cell := range cells {
			line = styled.Join(line, cell.Fit(t.widths[n]+len(gap)))
		}
		plain := strings.TrimRight(line.Plain(), " ")
		if f.Width > 0 {
			plain = styled.Text(plain, styled.Style{}).Cut(f.Width).Plain()
		}
		if _, err := fmt.Fprintln(out, plain); err != nil {
			return err
		}
	}
	return nil
}
