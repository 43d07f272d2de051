package deck

import (
	"context"
	"math"
	"time"
)

func (t *top) handle(ctx context.Context, in input) {
	switch in.name {
	case toldFg:
		t.theme.Fg = in.color
		return
	case toldBg:
		t.theme.Bg = in.color
		return
	case toldAll:
		t.repliesDue = time.Time{}
		return
	case focusedIn:
		t.guard.lookAgain(in.at)
		return
	}
	t.remark, t.closeAt = remark{}, time.Time{}
	if t.guard.drop() {
		t.remark = remark{neutral, "Nothing sent: press the key alone."}
	}
	switch {
	case in.name == "ctrl+z":
		t.suspend()
	case t.entry != nil:
		t.typeLine(ctx, in)
		t.guard.typedAt = in.at
	case t.helping && in.name != "ctrl+c":
		t.helping, t.guard.movedAt = false, in.at
	case answerOf(in.name) != "", in.name == "x":
		t.press(in)
	default:
		t.browsed = true
		if !t.navigate(in) {
			t.command(ctx, in)
		}
	}
}

func (t *top) navigate(in input) bool {
	page := max(len(t.shown.keys)-1, 1)
	by, isMove := map[string]int{
		"up": -1, "k": -1, "ctrl+p": -1, "shift+tab": -1, "wheel up": -1, "page up": -page, "g": math.MinInt32, "home": math.MinInt32,
		"down": 1, "j": 1, "ctrl+n": 1, "tab": 1, "wheel down": 1, "page down": page, "G": math.MaxInt32, "end": math.MaxInt32,
	}[in.name]
	if isMove {
		t.move(by, in.at)
		t.guard.movedAt = in.at
	}
	return isMove
}

func (t *top) command(ctx context.Context, in input) {
	switch in.name {
	case "esc":
		if t.filter.text() == "" {
			t.quit()
		}
		t.filter = editor{}
	case "q", "ctrl+c", "ctrl+d":
		t.quit()
	case "enter", "ctrl+j":
		t.focus(ctx)
	case clicked:
		if key, found := t.shown.keys[in.line]; found && in.column < t.shown.listWidth {
			t.choice = key
			t.focus(ctx)
		}
	case "?":
		t.helping = true
	case "/":
		t.openFilter()
	case "r":
		t.openPrompt(in)
	case "R":
		t.openRename()
	case "u":
		t.markUnread(ctx)
	default:
		t.guard.typedAt = in.at
	}
}
