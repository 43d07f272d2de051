package detect

import (
	"strings"
	"testing"

	"aw/wrap/internal/screen"
)

// boxAfter reads some frames, each a typed text and a screen, and returns what the last one's prompt holds.
func boxAfter(frames ...[2]string) string {
	reader, box := Open("").Reader(Generic), ""
	for _, frame := range frames {
		s := screen.New(60, 12)
		s.Write([]byte("\x1b[?25l" + strings.ReplaceAll(frame[1], "\n", "\r\n")))
		evidence := reader.Read(Frame{Snapshot: s.Snapshot(), Typed: frame[0]})
		if box = evidence.Box; !evidence.Prompt {
			box = "no prompt"
		}
	}
	return box
}

func TestThePromptIsWhereTheKeysAppear(t *testing.T) {
	odd := func(draft string) string { return "Hello.\n~~~\n:: " + draft + "\n~~~\nplan mode" }
	ruled := func(draft, footer string) string {
		return "───\n> " + draft + "\n───\n* plan mode" + footer
	}
	empty, typing := [2]string{"", odd("Go on.")}, [2]string{"fix", odd("fix")}
	for name, c := range map[string]struct{ got, want string }{
		"before any key":           {boxAfter(empty), "no prompt"},
		"a usual placeholder":      {boxAfter([2]string{"", "┃ Ask anything\nmodel"}), "Ask anything"},
		"while typing":             {boxAfter(empty, typing), "fix"},
		"with another placeholder": {boxAfter(empty, typing, [2]string{"", odd("Queue one.")}), "Queue one."},
		"under a dialog":           {boxAfter(empty, typing, [2]string{"", ":: fix\nRun it?\n> Yes\n  No"}), "no prompt"},
		"over a tool's frame":      {boxAfter(empty, typing, [2]string{"", "╭──╮\n│ $ make │\n╰──╯\n" + odd("Go on.")}), "Go on."},
		"a footer with those words, and a late echo": {
			boxAfter([2]string{"", ruled("", " · help")}, [2]string{"pla", ruled("pl", "")}), "pl",
		},
		"a draft that was queued with Tab": {
			boxAfter([2]string{"", ruled("", "")}, [2]string{"fix", ruled("fix", "")}, [2]string{"fix", "↳ fix\n" + ruled("", "")}), "",
		},
	} {
		if c.got != c.want {
			t.Errorf("%s: the box is %q, want %q", name, c.got, c.want)
		}
	}
}
