package setup

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
)

// hunk is a run of changed lines. The user's other lines are never shown: they may hold secrets.
type hunk struct {
	line           int
	removed, added []string
	atEnd          bool
}

func hunks(before, after string) []hunk {
	before, after = forDiff(before), forDiff(after)
	var all []hunk
	for _, e := range udiff.Lines(before, after) {
		all = append(all, hunk{
			line:    1 + strings.Count(before[:e.Start], "\n"),
			removed: slices.Collect(strings.Lines(before[e.Start:e.End])),
			added:   slices.Collect(strings.Lines(e.New)),
			atEnd:   e.Start == len(before),
		})
	}
	return all
}

// forDiff ends every line alike, and keeps a file's control characters from reaching the terminal.
func forDiff(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, bom), "\r\n", "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (h hunk) place() string {
	if h.atEnd {
		return "at the end"
	}
	return fmt.Sprintf("at line %d", h.line)
}

// showChange gives every changed line if full, and otherwise sums up the long ones.
func (m *Machine) showChange(out io.Writer, name string, c *change, full bool) {
	verb := "change"
	switch {
	case c.Delete:
		verb = "delete"
	case !c.File.Exists():
		verb = "create"
	case c.own:
		verb = "update"
	}
	if c.own {
		fmt.Fprintf(out, "%s: %s %s (aw's own file)\n", name, verb, m.short(c.path))
		return
	}
	fmt.Fprintf(out, "%s: %s %s\n", name, verb, m.short(c.path))
	if !full && showSummaries(out, c) {
		return
	}
	for _, h := range hunks(c.File.Text, c.Text) {
		if c.File.Exists() && !c.Delete {
			fmt.Fprintf(out, "    %s\n", h.place())
		}
		writeLines(out, "    - ", h.removed)
		writeLines(out, "    + ", h.added)
	}
}

func showSummaries(out io.Writer, c *change) (shown bool) {
	for _, e := range c.edits {
		if s, ok := e.(summarizer); ok {
			removed, added := s.summary(c.File.Text, c.Text)
			writeLines(out, "    - ", removed)
			writeLines(out, "    + ", added)
			shown = shown || len(removed)+len(added) > 0
		}
	}
	return shown
}

// showByHand prints a change that aw may not make, in lines that can be pasted.
func (m *Machine) showByHand(out io.Writer, name string, c *change, reason error) {
	fmt.Fprintf(out, "%s: cannot change %s: %v.\n", name, m.short(c.path), reason)
	switch {
	case c.Delete:
		fmt.Fprintln(out, "Delete it yourself.")
	case c.own && strings.Count(c.Text, "\n") > 2:
		fmt.Fprintf(out, "Give it the output of: aw gen %s\n", name)
	default:
		for _, h := range hunks(c.File.Text, c.Text) {
			if len(h.removed) > 0 {
				fmt.Fprintf(out, "Remove %s:\n", h.place())
				writeLines(out, "", h.removed)
			}
			if len(h.added) > 0 {
				fmt.Fprintf(out, "Add %s:\n", h.place())
				writeLines(out, "", h.added)
			}
		}
	}
}

func writeLines(out io.Writer, prefix string, lines []string) {
	for _, line := range lines {
		fmt.Fprint(out, prefix, line)
	}
}
