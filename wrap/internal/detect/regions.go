package detect

import (
	"slices"
	"strings"

	"aw/wrap/internal/screen"
)

// Region is the part of the screen that a rule reads. Only InScreen holds the user's draft.
type Region string

// The regions; docs/rules.md describes them.
const (
	InTitle    Region = "title"
	InProgress Region = "progress"
	InBorder   Region = "border"
	InFooter   Region = "footer"
	InLast     Region = "last"
	InRed      Region = "red"
	InRecent   Region = "recent"
	InAbove    Region = "above"
	InDialog   Region = "dialog"
	InCursor   Region = "cursor"
	InScreen   Region = "screen"
	InReport   Region = "report"
)

const (
	recentItems = 3
	// These bound the work of a rule, whatever the window's size.
	nearLines   = 30
	longestItem = 100
	maxRegion   = 4096
)

// IsTranscript says that the region's text stays on screen after it has stopped being true.
func (r Region) IsTranscript() bool {
	return r == InLast || r == InRed || r == InRecent || r == InAbove
}

// IsOffScreen says that no menu or scrolling can hide the region.
func (r Region) IsOffScreen() bool { return r == InTitle || r == InProgress }

// page is a snapshot cut into regions.
type page struct {
	snap       screen.Snapshot
	prompt     box
	hasPrompt  bool
	scrolled   bool
	statusLine string
	// above holds the last lines of the transcript. With no prompt, it holds the last lines of the screen.
	above   []string
	regions map[Region]string
}

func (l *Layout) cut(snap screen.Snapshot, prompt box, hasPrompt bool, statusLine string) *page {
	p := &page{snap: snap, prompt: prompt, hasPrompt: hasPrompt, statusLine: statusLine, regions: map[Region]string{InTitle: snap.Title}}
	if snap.Progress {
		p.regions[InProgress] = "on"
	}
	above := snap.Lines
	if p.hasPrompt {
		above = snap.Lines[:p.prompt.top]
		p.regions[InFooter] = unwrap(snap.Lines[p.prompt.bottom+1:])
		p.regions[InBorder] = squeeze(strings.Join(slices.Concat(
			snap.Lines[p.prompt.top:p.prompt.first], snap.Lines[p.prompt.last+1:p.prompt.bottom+1]), "\n"))
	} else if line := snap.Lines[snap.CursorY]; !snap.CursorHidden && screen.Width(line) <= snap.CursorX {
		p.regions[InCursor] = strings.Join(lineBeforeCursor(snap), "")
	}
	l.readTranscript(p, above)
	if menu := slices.IndexFunc(above, l.MenuTop.matches); menu >= 0 && !p.hasPrompt {
		behind := &page{snap: snap, regions: p.regions}
		l.readTranscript(behind, above[:menu])
	}
	return p
}

// lineBeforeCursor returns the cursor's row, behind the full rows that it continues.
// Some programs ask on one line and indent the cursor on the next, so it then looks past a blank row or two.
func lineBeforeCursor(snap screen.Snapshot) []string {
	last := snap.CursorY
	for snap.CursorX > 0 && last > 0 && snap.CursorY-last < maxFrame && snap.Lines[last] == "" {
		last--
	}
	first := last
	for first > 0 && last-first < recentItems && screen.Width(snap.Lines[first-1]) >= snap.Cols-1 {
		first--
	}
	return snap.Lines[first : last+1]
}

func (l *Layout) readTranscript(p *page, lines []string) {
	var items []string
	end, kept := 0, 0 // p.above is filled from the bottom up, and end is where the open item began in it
	closeItem := func() {
		if item := slices.Clone(p.above[end:]); len(item) > 0 && len(items) < recentItems {
			slices.Reverse(item)
			items = append(items, indentOf(item[0])+unwrap(item))
		}
		end = len(p.above)
	}
	for y := len(lines) - 1; y >= 0 && (kept < nearLines || len(items) == 0 && kept < longestItem); y-- {
		line := withoutScrollBar(lines[y], p.snap.Cols)
		if p.hasPrompt && p.prompt.shape.Crop {
			line = screen.Crop(line, screen.Width(p.snap.Lines[p.prompt.bottom]))
		}
		if line != "" && kept < recentItems && l.Scrolled.matches(line) {
			p.scrolled = true
		}
		if line == "" || kept == 0 && line == p.statusLine || ((kept < tailLines || len(items) < recentItems) && l.Ignore.matches(line)) {
			if l.Paragraphs || !l.Item.isSet() {
				closeItem()
			}
			continue
		}
		p.above, kept = append(p.above, line), kept+1
		if len(items) < recentItems && l.Item.matches(line) {
			closeItem()
		}
	}
	closeItem()
	p.above = p.above[:min(len(p.above), nearLines)]
	slices.Reverse(p.above)
	if p.regions[InLast] = ""; len(items) > 0 {
		p.regions[InLast] = items[0]
	}
	slices.Reverse(items)
	p.regions[InRecent] = strings.Join(items, "\n")
}

// withoutScrollBar drops a bar in the last columns of a line that has no frame.
func withoutScrollBar(line string, cols int) string {
	rest := strings.TrimRight(line, "│┃█▐▌▀▄")
	if rest == line || !strings.HasSuffix(rest, " ") || strings.ContainsAny(rest, "│┃") || screen.Width(rest) < cols-2 {
		return line
	}
	return strings.TrimRight(rest, " ")
}

// text returns a region, working out the large ones only when a rule asks for them.
func (p *page) text(region Region) string {
	if _, known := p.regions[region]; !known {
		switch {
		case region == InScreen:
			p.regions[region] = bare(p.snap.Lines)
		case region == InAbove && p.hasPrompt, region == InDialog && !p.hasPrompt:
			p.regions[region] = bare(p.above)
		}
	}
	text := p.regions[region]
	if len(text) > maxRegion && region != InLast && region != InScreen {
		return text[len(text)-maxRegion:]
	}
	return text
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// unwrap joins lines into one, so that rules need not know the window's width.
func unwrap(lines []string) string {
	return squeeze(strings.Join(strings.Fields(strings.Join(lines, " ")), " "))
}

// bare joins lines without their frames, margins and blank lines.
func bare(lines []string) string {
	var kept []string
	for _, line := range lines {
		if line = unframe(line); line != "" {
			kept = append(kept, line)
		}
	}
	return squeeze(strings.Join(kept, "\n"))
}

func unframe(line string) string { return strings.Trim(line, " │┃║▌▍▎▏") }

// squeeze cuts a run of one border character, or of spaces, to three.
func squeeze(text string) string {
	previous, run := rune(0), 0
	return strings.Map(func(r rune) rune {
		if r != previous {
			previous, run = r, 0
		}
		if run++; run > 3 && (r == ' ' || r >= '─' && r <= '▟') {
			return -1
		}
		return r
	}, text)
}
