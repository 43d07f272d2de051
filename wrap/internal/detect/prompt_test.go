package detect

import (
	"strings"
	"testing"

	"aw/wrap/internal/screen"
)

func TestABoxWithoutTheCursorIsToldFromItsEchoByTheLineBelow(t *testing.T) {
	for below, want := range map[string]string{" workspace (/directory)": "fix it", " ~/app": "fix it", "✦ Fixed.": "", "": ""} {
		lines := []string{strings.Repeat("▄", 40), " > fix it", strings.Repeat("▀", 40), below, ""}
		got := Open("").Reader("gemini").Read(Frame{Snapshot: screen.Snapshot{Lines: lines, Cols: 40, CursorY: 4, CursorHidden: true}})
		if got.Box != want || got.Prompt != (want != "") {
			t.Errorf("over %q it gave %+v", below, got)
		}
	}
}
