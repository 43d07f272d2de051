package deck

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	bold, faint, reverse, plain = "\x1b[1m", "\x1b[2m", "\x1b[7m", "\x1b[m"

	// The least room in which each part is worth its lines or cells.
	minHelpHeight    = 4
	minPreviewHeight = 4
	minListHeight    = 3
	minStateWidth    = 24
	minAgeWidth      = 32
	minFolderWidth   = 64
)

// layout gives each part's number of lines. The preview's include its title.
type layout struct {
	list, preview, help int
}

func (b *board) layout() layout {
	var l layout
	if b.height >= minHelpHeight || b.remark != "" && b.height > 1 {
		l.help = 1
	}
	room := b.height - l.help
	l.list = min(len(b.items), max(room/2, minListHeight))
	if l.preview = room - l.list; l.preview < minPreviewHeight || len(b.items) == 0 {
		l.list, l.preview = room, 0
	}
	return l
}

// lines draws the board: exactly height lines, none wider than width.
func (b *board) lines(now time.Time) []string {
	l := b.layout()
	lines := fill(b.listLines(l.list, now), l.list)
	if l.preview > 0 {
		lines = append(lines, fill(b.previewLines(l.preview), l.preview)...)
	}
	if l.help > 0 {
		lines = append(lines, b.helpLine(l.list))
	}
	return lines
}

func fill(lines []string, count int) []string {
	return append(lines, make([]string, max(count-len(lines), 0))...)[:count]
}

func (b *board) listLines(height int, now time.Time) []string {
	chosen := b.chosen()
	if chosen < 0 {
		return []string{cut("No agents are running.", b.width), faint + cut("Start one with: aw wrap claude", b.width) + plain}
	}
	// Keep the chosen agent in view, with the line above it, which may be its heading.
	b.scroll = max(min(b.scroll, chosen-1, len(b.items)-height), chosen-height+1, 0)

	rows, table := make([]row, len(b.items)), make([][]string, len(b.items))
	glyphWidth := 1
	for i, it := range b.items {
		if it.heading == "" {
			rows[i] = newRow(it.agent, b.glyphs, now)
		}
		table[i], glyphWidth = b.columns(rows[i]), max(glyphWidth, cells(rows[i].glyph))
	}
	lines := align(table)
	for i, it := range b.items {
		if it.heading != "" {
			lines[i] = bold + cut(it.heading, b.width) + plain
		} else {
			lines[i] = b.agentLine(pad(rows[i].glyph, glyphWidth), rows[i].color, lines[i], i == chosen)
		}
	}
	return lines[b.scroll:]
}

// columns drops the least useful ones as the screen narrows.
func (b *board) columns(r row) []string {
	if b.width < minStateWidth {
		return []string{r.name}
	}
	columns := []string{cut(r.name, b.width/3), r.state}
	if b.width >= minAgeWidth {
		columns = append(columns, r.age)
	}
	if b.width >= minFolderWidth {
		columns = append(columns, keepEnd(r.folder, min(b.width/4, maxFolderWidth)))
	}
	return append(columns, r.message)
}

func (b *board) agentLine(glyph, color, text string, chosen bool) string {
	glyph = narrow.Truncate(glyph+" ", b.width, "")
	room := b.width - cells(glyph)
	text = cut(text, room)
	if chosen {
		text = reverse + pad(text, room) + plain
	}
	if rgb, err := strconv.ParseUint(strings.TrimPrefix(color, "#"), 16, 24); err == nil {
		glyph = fmt.Sprintf("\x1b[38;2;%d;%d;%dm%s%s", rgb>>16, rgb>>8&0xff, rgb&0xff, glyph, plain)
	}
	return glyph + text
}

// previewLines shows the end of the chosen agent's screen, where its prompt or question is.
func (b *board) previewLines(height int) []string {
	agent := b.items[b.chosen()].agent
	title := cut("── "+drawable(agent.Name)+" ", b.width)
	lines := []string{faint + title + strings.Repeat("─", b.width-cells(title)) + plain}
	if b.previewOf != agent.PID {
		return lines
	}
	var screen []string
	for line := range strings.Lines(strings.TrimRight(b.preview, " \n")) {
		line = strings.TrimRight(drawable(line), " ")
		// Full-screen agents leave a gulf between their last words and their prompt.
		if line != "" || len(screen) > 0 && screen[len(screen)-1] != "" {
			screen = append(screen, narrow.Truncate(line, b.width, ""))
		}
	}
	return append(lines, screen[max(len(screen)-(height-1), 0):]...)
}

func (b *board) helpLine(listHeight int) string {
	if b.remark != "" {
		return bold + cut(drawable(b.remark), b.width) + plain
	}
	help := "↑↓ choose  enter go  q quit"
	if below := len(b.items) - b.scroll - listHeight; below > 0 {
		help = fmt.Sprintf("+%d below  %s", below, help)
	}
	return faint + cut(help, b.width) + plain
}

// drawable drops control and bidi characters, and keeps spaces as they are.
func drawable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, text)
}
