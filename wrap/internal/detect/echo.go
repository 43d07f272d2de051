package detect

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aw/wrap/internal/screen"
)

const (
	// minEcho is how many typed characters it takes to know their echo from other text.
	minEcho = 3
	// maxMargin is the widest that the part of a prompt's line before the draft can be.
	maxMargin = 24
	// maxFooter is how many lines with text can stand below a prompt.
	maxFooter = 6
	// maxFrame is how many lines of border and padding a prompt can have above it, and below.
	maxFrame = 2
)

// echo finds a prompt that no shape in the rules describes, by where the user's keys have appeared.
type echo struct {
	// before is the last screen on which nothing was being typed.
	before screen.Snapshot
	// sawDraft says that the present draft has been found. Where its text shows later, it has been sent.
	sawDraft bool
	// shapesFit says that a draft has appeared in a box that the rules found, so there is nothing to learn.
	shapesFit bool
	known     *promptLine
}

// promptLine is what is known about the line that takes the user's text.
type promptLine struct {
	// margin is what stands before the draft.
	margin string
	// placeholder is what stood in the draft's place before the user typed.
	placeholder string
	// above and below are the first characters of the lines next to it.
	above, below rune
	// depth is how many lines with text stand below it.
	depth int
	// hasCursor says that the terminal's own cursor shows in it. Many programs draw one of their own instead.
	hasCursor bool
}

// findPrompt goes by a layout's shapes, unless the user's keys have appeared somewhere else.
// Whatever has such a shape is then something other than the prompt, such as a tool's frame.
func (e *echo) findPrompt(layout *Layout, frame Frame) (box, bool) {
	snap, typed := frame.Snapshot, frame.Typed
	shaped, hasShape := layout.findPrompt(snap)
	switch {
	case typed == "":
		e.before, e.sawDraft = snap, false
	case e.shapesFit, frame.InTurn, utf8.RuneCountInString(typed) < minEcho:
	case hasShape && strings.Contains(strings.Join(snap.Lines[shaped.first:shaped.last+1], ""), strings.TrimSpace(typed)):
		e.shapesFit, e.known = true, nil
	case !e.sawDraft:
		e.learn(snap, typed)
	}
	if e.shapesFit || hasShape && e.known == nil {
		return shaped, hasShape
	}
	return e.find(snap, typed, layout.Placeholder)
}

// learn looks for the typed text in a place where it did not stand before.
func (e *echo) learn(snap screen.Snapshot, typed string) {
	for y, depth := range linesNearBottom(snap) {
		margin, _, found := strings.Cut(snap.Lines[y], typed)
		stoodThere := func(old string) bool { return strings.HasPrefix(old, margin+typed) }
		if !found || slices.ContainsFunc(e.before.Lines, stoodThere) {
			continue
		}
		// A terminal in line mode echoes the keys by itself, wherever the output has stopped.
		if strings.TrimSpace(margin) == "" || screen.Width(margin) > maxMargin {
			return
		}
		line := promptLine{margin: margin, depth: depth, hasCursor: !snap.CursorHidden && snap.CursorY == y}
		line.above, line.below = neighbours(snap, y)
		for was, wasDepth := range linesNearBottom(e.before) {
			if text, fits := line.content(e.before.Lines[was]); fits && wasDepth == depth {
				line.placeholder = text
			}
		}
		e.known, e.sawDraft = &line, true
		return
	}
}

// find returns the prompt: the line that the user has typed into before, or else one that holds a usual placeholder.
func (e *echo) find(snap screen.Snapshot, typed string, placeholder Pattern) (box, bool) {
	likely := -1
	for y, depth := range linesNearBottom(snap) {
		if e.known != nil {
			switch text, fits := e.known.content(snap.Lines[y]); {
			case !fits || e.known.hasCursor && (snap.CursorHidden || snap.CursorY != y):
			case typed != "" && strings.HasPrefix(text, strings.TrimSpace(typed)), text != "" && text == e.known.placeholder:
				return e.known.boxAt(snap, y), true
			case depth == e.known.depth && e.known.standsAt(snap, y):
				likely = y
			}
		}
		if placeholder.matches(snap.Lines[y]) {
			return promptLine{}.boxAt(snap, y), true
		}
	}
	if likely < 0 {
		return box{}, false
	}
	return e.known.boxAt(snap, likely), true
}

// linesNearBottom yields the last rows that are not blank, from the bottom up, each with the number of such rows below it.
func linesNearBottom(snap screen.Snapshot) iter.Seq2[int, int] {
	return func(yield func(y, depth int) bool) {
		for y, depth := len(snap.Lines)-1, 0; y >= 0 && depth <= maxFooter; y-- {
			if snap.Lines[y] == "" {
				continue
			}
			if !yield(y, depth) {
				return
			}
			depth++
		}
	}
}

// content returns what a line holds after the margin, if it has that margin.
func (p promptLine) content(line string) (string, bool) {
	rest, fits := strings.CutPrefix(line+" ", p.margin)
	return unframe(rest), fits
}

// standsAt says that a line has the surroundings that the prompt had. A bare line prompt has none of its own.
func (p promptLine) standsAt(snap screen.Snapshot, y int) bool {
	above, below := neighbours(snap, y)
	return p.hasCursor || above == p.above && below == p.below
}

func neighbours(snap screen.Snapshot, y int) (above, below rune) {
	firstOf := func(y int) rune {
		if y < 0 || y >= len(snap.Lines) {
			return 0
		}
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(snap.Lines[y], " "))
		return first
	}
	return firstOf(y - 1), firstOf(y + 1)
}

// boxAt takes the lines around a prompt's line for its frame, if they have no words or hold a border.
func (p promptLine) boxAt(snap screen.Snapshot, y int) box {
	isFrame := func(y int) bool {
		if y < 0 || y >= len(snap.Lines) || snap.Lines[y] == "" {
			return false
		}
		return !strings.ContainsFunc(snap.Lines[y], isWordCharacter) || strings.Contains(snap.Lines[y], "─────")
	}
	found := box{margin: p.margin, top: y, first: y, last: y, bottom: y}
	for y-found.top < maxFrame && isFrame(found.top-1) {
		found.top--
	}
	for found.bottom-y < maxFrame && isFrame(found.bottom+1) {
		found.bottom++
	}
	return found
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
