package relay

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func scanned(output string) *outputScanner {
	var s outputScanner
	s.scan([]byte(output))
	return &s
}

func TestUndo(t *testing.T) {
	for output, want := range map[string]string{
		"text\x1b[31mred\x1b[0m\x1b[2J":            "",
		"\x1b[?1049h\x1b[?25l\x1b[?25h\x1b[?1049l": "",
		"\x1b[?1049h\x1b[?1003h\x1bc":              "",
		"\x1b[?u\x1b[u\x1b[?2004$p\x1b[>0q":        "",
		"\x1b[>1u\x1b[<9u":                         "",
		"\x1b]0;[?1049h\a":                         "",
		"\x1b[31m":                                 "\x1b[m",
		"\x1b[?47h":                                "\x1b[?47l",
		"\x1b[?1002;1006;25;7l\x1b[?1002;1006h":    "\x1b[?7h\x1b[?1002l\x1b[?1006l\x1b[?25h",
		"\x1b[>1u\x1b[>1u\x1b[>5u\x1b[<u":          "\x1b[<2u",
		"\x1b[=5;1u":                               "\x1b[=0u",
		"\x1b[>1u\x1b[?1049h\x1b[>1u\x1b[=3u":      "\x1b[<1u\x1b[?1049l\x1b[<1u",
		"\x1b[>4;2m\x1b=\x1b[6 q\x1b[4h":           "\x1b[>4m\x1b>\x1b[4l\x1b[0 q",
		"\x1b[?2026h\x1b[2;9r":                     "\x1b[?2026l\x1b7\x1b[r\x1b8",
		"\x1b]9;4;3\a\x1b]8;;file:///x\a":          "\x1b]9;4;0\x1b\\\x1b]8;;\x1b\\",
	} {
		if got := string(scanned(output).modes.undo()); got != want {
			t.Errorf("%q is undone by %q; want %q", output, got, want)
		}
	}
}

var modeChanges = rapid.StringMatching(`\x1b(\[\?(1|7|25|47|1000|1006|1049|2004|2026)[hl]|\[[<=>][0-3]u|\[>4;[02]m|[=>]|\[[01]m)`)

func TestUndoLeavesNothingToUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		output := strings.Join(rapid.SliceOf(modeChanges).Draw(t, "changes"), "")
		changed := scanned(output).modes
		for _, undo := range [][]byte{changed.undo(), changed.undoWithAllDrawing()} {
			if left := scanned(output + string(undo)).modes.undo(); len(left) > 0 {
				t.Fatalf("after %q, %q is still needed", undo, left)
			}
		}
	})
}

func TestUndoFitsOneAtomicLine(t *testing.T) {
	const smallestPipeBuf = 512
	most := keyboardStack{pushes: maxNumber, baseSet: true}
	all := lastingModes{altScreen: 1049, mainKeyboard: most, altKeyboard: most, otherKeys: true, keypad: true, inserting: true, cursorShape: true, progress: true}
	for i := range all.flipped {
		all.flipped[i] = true
	}
	if undo := string(all.undoWithAllDrawing()); len(undo)+2 > smallestPipeBuf || strings.ContainsAny(undo, "\r\n") {
		t.Errorf("the longest undo has %d bytes: %q", len(undo), undo)
	}
}

func TestStatusQueries(t *testing.T) {
	for output, want := range map[string]int{
		"\x1b]7501;?\a":                         1,
		"\x1b]7501;?\x1b\\text\x1b]7501;?\a":    2,
		"\x1b]7501;state=idle\a":                0,
		"\x1b]7501;?:states=idle\a":             0, // a reply that was echoed
		"7501;?\x1b]17501;?\a\x1b_7501;?\x1b\\": 0,
		"\x1b]7501;?\x18":                       0,
		"\x1bPtmux;\x1b\x1b]7501;?\a\x1b\\":     0, // meant for the terminal outside
	} {
		if got := scanned(output).queries; got != want {
			t.Errorf("%q holds %d queries; want %d", output, got, want)
		}
	}
}
