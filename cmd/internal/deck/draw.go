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

func (p *page) layout() layout {
	var l layout
	if p.height >= minHelpHeight || p.remark != "" && p.height > 1 {
		l.help = 1
	}
	room := p.height - l.help
	l.list = min(len(p.items), max(room/2, minListHeight))
	if l.preview = room - l.list; l.preview < minPreviewHeight || len(p.items) == 0 {
		l.list, l.preview = room, 0
	}
	return l
}

// lines draws the page: exactly height lines, none wider than width.
func (p *page) lines(now time.Time) []string {
	l := p.layout()
	lines := fill(p.listLines(l.list, now), l.list)
	if l.preview > 0 {
		lines = append(lines, fill(p.previewLines(l.preview), l.preview)...)
	}
	if l.help > 0 {
		lines = append(lines, p.helpLine(l.list))
	}
	return lines
}

func fill(lines []string, count int) []string {
	return append(lines, make([]string, max(count-len(lines), 0))...)[:count]
}

func (p *page) listLines(height int, now time.Time) []string {
	chosen := p.chosen()
	if chosen < 0 {
		return []string{cut("No agents are running.", p.width), faint + cut("Start one with: aw wrap claude", p.width) + plain}
	}
	// Keep the chosen agent in view, with the line above it, which may be its heading.
	p.scroll = max(min(p.scroll, chosen-1, len(p.items)-height), chosen-height+1, 0)

	rows, table := make([]row, len(p.items)), make([][]string, len(p.items))
	glyphWidth := 1
	for i, it := range p.items {
		if it.heading == "" {
			rows[i] = newRow(it.agent, p.glyphs, now)
		}
		table[i], glyphWidth = p.columns(rows[i]), max(glyphWidth, cells(rows[i].glyph))
	}
	lines := align(table)
	for i, it := range p.items {
		if it.heading != "" {
			lines[i] = bold + cut(it.heading, p.width) + plain
		} else {
			lines[i] = p.agentLine(pad(rows[i].glyph, glyphWidth), rows[i].color, lines[i], i == chosen)
		}
	}
	return lines[p.scroll:]
}

// columns drops the least useful ones as the screen narrows.
func (p *page) columns(r row) []string {
	if p.width < minStateWidth {
		return []string{r.name}
	}
	columns := []string{cut(r.name, p.width/3), r.state}
	if p.width >= minAgeWidth {
		columns = append(columns, r.age)
	}
	if p.width >= minFolderWidth {
		columns = append(columns, keepEnd(r.folder, min(p.width/4, maxFolderWidth)))
	}
	return append(columns, r.message)
}

func (p *page) agentLine(glyph, color, text string, chosen bool) string {
	glyph = clip(glyph+" ", p.width)
	room := p.width - cells(glyph)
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
func (p *page) previewLines(height int) []string {
	agent := p.items[p.chosen()].agent
	title := cut("── "+drawable(agent.Name)+" ", p.width)
	lines := []string{faint + title + strings.Repeat("─", p.width-cells(title)) + plain}
	if p.previewOf != agent.PID {
		return lines
	}
	var screen []string
	for line := range strings.Lines(strings.TrimRight(p.preview, " \n")) {
		line = strings.TrimRight(drawable(line), " ")
		// Full-screen agents leave many empty lines between their output and their prompt.
		if line != "" || len(screen) > 0 && screen[len(screen)-1] != "" {
			screen = append(screen, clip(line, p.width))
		}
	}
	return append(lines, screen[max(len(screen)-(height-1), 0):]...)
}

func (p *page) helpLine(listHeight int) string {
	if p.remark != "" {
		return bold + cut(drawable(p.remark), p.width) + plain
	}
	help := "↑↓ choose  enter go  q quit"
	if below := len(p.items) - p.scroll - listHeight; below > 0 {
		help = fmt.Sprintf("+%d below  %s", below, help)
	}
	return faint + cut(help, p.width) + plain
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
