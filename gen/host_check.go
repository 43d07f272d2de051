package gen

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits, in characters.
const (
	maxGlyph  = 8
	maxFrames = 32
)

// Check reports the first value that cannot be used. Its message starts with the key, as in "tabs.style".
func (o HostOptions) Check() error {
	_, keysErr := o.Keys.chords()
	return cmp.Or(
		checkWord("tabs.style", o.Tabs.Style, slices.Sorted(maps.Keys(styles()))...),
		checkRange("tabs.max_chips", o.Tabs.MaxChips, 0, 16),
		checkRange("tabs.command_width", o.Tabs.CommandWidth, 0, 64),
		checkSpinner(o.Tabs.SpinnerMS),
		checkGlyphs(o.Glyphs),
		checkColors(o.Colors),
		checkLabels(o.Labels),
		checkRange("seen.delay_ms", o.Seen.DelayMS, 0, 600_000),
		checkWord("seen.scope", o.Seen.Scope, "pane", "tab"),
		keysErr,
		checkRange("deck.dock_width", o.Deck.DockWidth, 20, 200),
		checkRange("notices.done_worked_s", o.Notices.DoneWorkedS, 0, 86_400),
		checkRange("notices.done_lasts_s", o.Notices.DoneLastsS, 0, 86_400),
		checkRange("notices.pane_gap_s", o.Notices.PaneGapS, 0, 86_400),
		checkRange("notices.max_per_minute", o.Notices.MaxPerMinute, 1, 600),
		checkRange("notices.remind_after_s", o.Notices.RemindAfterS, 0, 86_400),
		checkCommand(o.Notices.Command),
	)
}

func checkWord(key, value string, words ...string) error {
	if !slices.Contains(words, fold(value)) {
		return badOption(key, "is %q; use one of %s", value, strings.Join(words, ", "))
	}
	return nil
}

func checkRange(key string, value, low, high int) error {
	if value < low || value > high {
		return badOption(key, "is %d; use %d to %d", value, low, high)
	}
	return nil
}

func checkSpinner(ms int) error {
	if ms != 0 && (ms < 30 || ms > 10_000) {
		return badOption("tabs.spinner_ms", "is %d; use 30 to 10000, or 0 for a still glyph", ms)
	}
	return nil
}

func checkGlyphs(glyphs perGlyph) error {
	for name, glyph := range sorted(glyphs.byName()) {
		frames := strings.Fields(glyph)
		if len(frames) > 1 && name != "working" {
			return badOption("glyphs."+name, "is %q; only glyphs.working has frames, so leave out the space", glyph)
		}
		if len(frames) > maxFrames {
			return badOption("glyphs."+name, "has %d frames; use %d or fewer", len(frames), maxFrames)
		}
		for _, frame := range frames {
			if !drawable(frame) {
				return badOption("glyphs."+name, "has %q; use up to %d visible characters, with spaces between a spinner's frames", frame, maxGlyph)
			}
		}
	}
	return nil
}

func checkColors(colors perGlyph) error {
	for name, color := range sorted(colors.byName()) {
		if color != "" && !regexp.MustCompile(`^(#[0-9a-f]{3}|#[0-9a-f]{6}|`+noColor+`)$`).MatchString(fold(color)) {
			return badOption("colors."+name, "is %q; use \"#rrggbb\", or %q for the title's colour", color, noColor)
		}
	}
	return nil
}

func checkLabels(labels map[string]string) error {
	for name, label := range sorted(labels) {
		if !drawable(label) {
			return badOption("labels."+name, "is %q; use up to %d visible characters", label, maxGlyph)
		}
	}
	return nil
}

func checkCommand(argv []string) error {
	if len(argv) > 0 && strings.TrimSpace(argv[0]) == "" || strings.Contains(strings.Join(argv, ""), "\x00") {
		return badOption("notices.command", `is %q; name a program and its arguments, as in ["notify-send", "-u", "critical"]`, argv)
	}
	return nil
}

func drawable(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxGlyph &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) })
}

// sorted walks a map by its keys, so that output and errors are the same each time.
func sorted[V any](m map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}
