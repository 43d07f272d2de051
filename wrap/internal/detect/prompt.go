package detect

import (
	"slices"
	"strings"

	"aw/wrap/internal/screen"
)

// PromptShape describes the box in which the user types.
type PromptShape struct {
	// Top and Bottom match its borders. With no Bottom the box is the paragraph that holds the visible cursor.
	Top    Pattern `toml:"top"`
	Bottom Pattern `toml:"bottom"`
	// Line matches its first line, up to where the draft begins. With Bottom and no Top, it must match each line.
	Line Pattern `toml:"line"`
	// Cursor says that the cursor is in the box, which tells it from an echo of it in the transcript.
	Cursor bool `toml:"cursor"`
	// Crop says that whatever stands to the right of the box is a side panel.
	Crop bool `toml:"crop"`
	// Below must match the line right under the box. That too tells the box from its echo.
	Below Pattern `toml:"below"`
}

// box holds the rows of a prompt: first to last are its lines, top and bottom include its borders.
type box struct {
	// shape is the one that found it, or the zero value.
	shape PromptShape
	// margin is what stands before the draft, if that was learnt from an echo.
	margin                   string
	top, first, last, bottom int
}

func (l *Layout) findPrompt(snap screen.Snapshot) (found box, ok bool) {
	for i := range l.Prompts {
		if shape := &l.Prompts[i]; shape.Bottom.isSet() {
			found, ok = shape.findFramed(snap, l.ChosenOption)
		} else {
			found, ok = shape.findAtCursor(snap)
		}
		if ok && !slices.ContainsFunc(snap.Lines[found.bottom+1:], l.DialogTop.matches) {
			return found, true
		}
	}
	return box{}, false
}

func (s *PromptShape) findFramed(snap screen.Snapshot, chosenOption Pattern) (box, bool) {
	for bottom := len(snap.Lines) - 1; bottom > 0 && (!s.Cursor || bottom > snap.CursorY); bottom-- {
		if snap.Lines[bottom] == "" || !s.Bottom.matches(snap.Lines[bottom]) {
			continue
		}
		if s.Below.isSet() && (bottom+1 == len(snap.Lines) || !s.Below.matches(snap.Lines[bottom+1])) {
			continue
		}
		found, ok := s.endingAt(snap.Lines, bottom, chosenOption)
		if ok && (!s.Cursor || found.first <= snap.CursorY) {
			return found, true
		}
	}
	return box{}, false
}

func (s *PromptShape) endingAt(lines []string, bottom int, chosenOption Pattern) (box, bool) {
	found := box{shape: *s, first: bottom, last: bottom - 1, bottom: bottom}
	if !s.Top.isSet() {
		for found.first > 0 && s.Line.matches(lines[found.first-1]) {
			found.first--
		}
		found.top = found.first
		return found, found.first < bottom
	}
	for found.first > 0 && !s.Top.matches(lines[found.first-1]) {
		found.first--
	}
	found.top = found.first - 1
	if found.top < 0 || found.first == bottom {
		return box{}, false
	}
	if s.Line.isSet() {
		return found, s.Line.matches(lines[found.first])
	}
	// Dialogs are drawn between the same borders.
	padded := lines[found.first] == "" && found.last > found.first
	closesEarlier := slices.ContainsFunc(lines[found.first:bottom], s.Bottom.matches)
	return found, !padded && !closesEarlier && !slices.ContainsFunc(lines[found.first:bottom], chosenOption.matches)
}

func (s *PromptShape) findAtCursor(snap screen.Snapshot) (box, bool) {
	if snap.CursorHidden {
		return box{}, false
	}
	first, last := snap.CursorY, snap.CursorY
	for !s.Line.matches(snap.Lines[first]) {
		if first == 0 || snap.CursorX == 0 || !continues(snap.Lines[first]) {
			return box{}, false
		}
		first--
	}
	hasFooter := slices.ContainsFunc(snap.Lines[last+1:], func(line string) bool { return line != "" })
	if first < last && !hasFooter { // Indented output under a submitted line looks the same.
		return box{}, false
	}
	return box{shape: *s, top: first, first: first, last: last, bottom: last}, true
}

func continues(line string) bool { return line == "" || strings.HasPrefix(line, "  ") }

// text returns all that the box holds, and the part before the cursor. A placeholder stands after the cursor.
func (b box) text(snap screen.Snapshot) (all, beforeCursor string) {
	for y := b.first; y <= b.last; y++ {
		line := snap.Lines[y]
		if y == snap.CursorY {
			beforeCursor = all + " " + b.content(screen.Crop(line, snap.CursorX))
		}
		all += " " + b.content(line)
	}
	return strings.TrimSpace(all), strings.TrimSpace(beforeCursor)
}

func (b box) content(line string) string {
	if b.shape.Line.isSet() {
		if glyph := b.shape.Line.re().FindStringIndex(line); glyph != nil {
			// A pattern may have to look at the draft's first word, which is no part of the margin.
			line = line[len(strings.TrimRightFunc(line[:glyph[1]], isWordCharacter)):]
		}
	}
	return unframe(strings.TrimPrefix(line+" ", b.margin))
}
