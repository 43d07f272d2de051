package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"aw/emit"
	"aw/gen"

	"golang.org/x/term"
)

// Colours of the 256 that every terminal has.
const (
	barColor       = 235
	tabColor       = 237
	activeTabColor = 240
	titleColor     = 255
)

// look is how a state is drawn and explained.
type look struct {
	color   int
	meaning string
}

var looks = map[emit.State]look{
	emit.Working: {75, "is working"},
	emit.Waiting: {214, "is waiting for your approval"},
	emit.Done:    {77, "is done"},
	emit.Idle:    {250, "is idle at its prompt"},
}

// window shows the demo as a terminal with tabs. Like its user, it turns to an agent that waits.
type window struct {
	out    *os.File
	active *tab
	latest *tab
	// summary stays on the screen afterwards.
	summary    strings.Builder
	transcript transcript
}

func (w *window) begin() {
	w.transcript.out = &w.summary
	w.transcript.begin()
	fmt.Fprint(w.out, "\x1b[?1049h\x1b[?25l\x1b[?7l")
}

func (w *window) end() {
	w.transcript.end()
	fmt.Fprint(w.out, "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l", &w.summary)
}

func (w *window) changed(tabs []*tab, which *tab, at time.Duration) {
	w.transcript.changed(tabs, which, at)
	w.latest = which
	waits := func(t *tab) bool { return t != nil && t.reading.State == emit.Waiting }
	if next := slices.IndexFunc(tabs, waits); next >= 0 && !waits(w.active) {
		w.active = tabs[next]
	}
}

func (w *window) frame(tabs []*tab, at time.Duration) {
	cols, rows, _ := term.GetSize(int(w.out.Fd()))
	cols, rows = cmp.Or(cols, 80), cmp.Or(rows, 24)
	w.active = cmp.Or(w.active, tabs[0])
	lines := append([]string{w.tabBar(tabs, at), ""}, picture(w.active.screen, cols, max(rows-4, 0))...)
	lines = append(lines, "", w.caption(at))

	var frame strings.Builder
	for row, line := range lines {
		fmt.Fprintf(&frame, "\x1b[%dH%s\x1b[K\x1b[m", row+1, line)
	}
	fmt.Fprint(w.out, "\x1b[?2026h", &frame, "\x1b[?2026l")
}

func (w *window) tabBar(tabs []*tab, at time.Duration) string {
	var bar strings.Builder
	for i, t := range tabs {
		background := tabColor
		if t == w.active {
			background = activeTabColor
		}
		fmt.Fprintf(&bar, "\x1b[48;5;%dm  %s %d: %-8s\x1b[48;5;%dm ", background, glyph(t.reading, at), i+1, t.name, barColor)
	}
	return bar.String()
}

func (w *window) caption(at time.Duration) string {
	caption := fmt.Sprintf("\x1b[48;5;%dm  ", barColor)
	if t := w.latest; t != nil {
		caption += fmt.Sprintf("%s %s %s", glyph(t.reading, at), t.name, cmp.Or(looks[t.reading.State].meaning, string(t.reading.State)))
	}
	return caption
}

// glyph is a state's symbol in its colour; the title's colour follows it.
func glyph(reading emit.Reading, at time.Duration) string {
	state := reading.State
	symbol, _ := gen.DefaultHostOptions().Glyph(reading.Look)
	symbol = cmp.Or(symbol, " ")
	if state == emit.Working {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		symbol = string(spinner[int(at/frameTime)%len(spinner)])
	}
	return fmt.Sprintf("\x1b[1;38;5;%dm%s\x1b[22;38;5;%dm", cmp.Or(looks[state].color, titleColor), symbol, titleColor)
}
