// Package screen is a terminal emulator. It turns a program's output into the lines that a terminal would show.
//
// The parser (parser.go, sequences.go) cuts output into text and commands. The grid (grid.go) obeys them: it has the
// cursor, wrapping, erasing, the scroll region and the history. The library vt10x only stores the cells, shifts them
// and swaps the two screens (store.go), because it is slow and misreads much of what agents write.
//
// Most of a flood is gone again before anyone looks, so work is put off until a snapshot. Text passes four places:
//
//  1. flood.postponed holds plain lines unparsed, and drops those that would scroll out of the history.
//  2. row.unparsed holds the text of a repainted row, until the next frame replaces it.
//  3. grid.pending holds the cells that were written since vt10x was last updated.
//  4. vt10x holds the rest.
//
// The cells' styles (style.go) are kept apart from their text (paint.go), and not in the history.
// Insert mode, origin mode, side margins and custom tab stops are ignored.
package screen

import (
	"encoding/base64"
	"strconv"
	"strings"
	"unicode"
)

const (
	maxTitleBytes = 512
	maxReports    = 256 // If more come before TakeReports, the oldest are dropped.
)

// Screen is an emulated terminal that answers no query. Only one goroutine may use it.
type Screen struct {
	flood
	parser
	modes
	grid    *grid
	title   string
	reports []Report
	red     redText
}

type modes struct {
	cursorHidden   bool
	bracketedPaste bool
	midFrame       bool
	progress       bool
}

// ReportKind says in which protocol a program spoke about itself.
type ReportKind uint8

const (
	// StatusReport is the body of an OSC 7501.
	StatusReport ReportKind = iota
	// StateVariable and InfoVariable are the values of aw_state and aw_info.
	StateVariable
	InfoVariable
)

// Report is something that the program said about itself. Its body is untrusted.
type Report struct {
	Kind ReportKind
	Body string
}

// Snapshot is the screen at one moment.
type Snapshot struct {
	// Lines has one string for each row, without trailing blanks.
	Lines            []string
	Cols             int
	CursorX, CursorY int
	CursorHidden     bool
	Title            string
	// Progress says that an OSC 9;4 indicator is running.
	Progress       bool
	BracketedPaste bool
}

// New returns a blank screen.
func New(cols, rows int) *Screen {
	return &Screen{grid: newGrid(cols, rows)}
}

// Resize crops or pads the screen. It does not wrap lines anew, since programs repaint after a resize.
func (s *Screen) Resize(cols, rows int) {
	s.parsePostponed()
	s.grid.resize(cols, rows)
}

// MidFrame says that a synchronized update has begun and not ended.
func (s *Screen) MidFrame() bool { return s.midFrame }

// Snapshot reads the screen.
func (s *Screen) Snapshot() Snapshot {
	s.parsePostponed()
	return Snapshot{
		Lines: s.grid.text(), Cols: s.grid.cols, CursorX: s.grid.x, CursorY: s.grid.y, CursorHidden: s.cursorHidden,
		Title: s.title, Progress: s.progress, BracketedPaste: s.bracketedPaste,
	}
}

// TakeReports returns the reports that came since the last call, in order.
func (s *Screen) TakeReports() []Report {
	reports := s.reports
	s.reports = nil
	return reports
}

func (s *Screen) report(r Report) {
	if len(s.reports) == maxReports {
		s.reports = s.reports[1:]
	}
	s.reports = append(s.reports, r)
}

func (s *Screen) osc(text string) {
	code, body, _ := strings.Cut(text, ";")
	switch code {
	case "0", "2":
		s.title = strings.ToValidUTF8(body[:min(len(body), maxTitleBytes)], "")
	case "9":
		if rest, ok := strings.CutPrefix(body, "4;"); ok {
			kind, _, _ := strings.Cut(rest, ";")
			s.progress = kind == "1" || kind == "3"
		}
	case "66":
		s.sizedText(body)
	case "7501":
		if !strings.HasPrefix(body, "?") {
			s.report(Report{Kind: StatusReport, Body: body})
		}
	case "1337":
		s.userVariable(body)
	}
}

// sizedText prints text that comes with its width in cells. In kitty, OpenCode writes all but ASCII so. A scale is ignored.
func (s *Screen) sizedText(body string) {
	g := s.grid
	metadata, text, _ := strings.Cut(body, ";")
	start := g.cursor
	for _, r := range text {
		if !unicode.IsControl(r) {
			g.print(r)
		}
	}
	for setting := range strings.SplitSeq(metadata, ":") {
		width, _ := strconv.ParseUint(strings.TrimPrefix(setting, "w="), 10, 3)
		if end := start.x + int(width); width > 0 && end < g.cols && end != g.x && g.y == start.y && !start.wrapNext {
			g.erase(g.y, min(g.x, end), end)
			g.moveTo(end, g.y)
		}
	}
}

func (s *Screen) userVariable(body string) {
	set, ok := strings.CutPrefix(body, "SetUserVar=")
	name, encoded, _ := strings.Cut(set, "=")
	value, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	switch {
	case !ok || err != nil:
	case name == "aw_state":
		s.report(Report{Kind: StateVariable, Body: string(value)})
	case name == "aw_info":
		s.report(Report{Kind: InfoVariable, Body: string(value)})
	}
}
