package plain_test

import (
	"strings"
	"testing"
)

func TestDoneStaysUntilTheFocusComesBack(t *testing.T) {
	p := start(t, newHome(t, toFile), "")
	p.askForFocus(focusOut)
	p.enter("working", "")
	p.enter("done", "")
	expect(t, "bot is done\n", func() string { return p.home.Read("notices") })
	p.waitForTitle("● bot")
	p.send(focusIn)
	p.waitForTitle("○ bot")
	p.waitUntil("idle")
	if out := p.exit(); strings.Count(out, "\x1b[?") != 1 {
		t.Errorf("aw has switched a mode: %q", out)
	}
}

func TestWithoutFocusReportsOnlyALaterKeyCounts(t *testing.T) {
	p := start(t, newHome(t, toFile), "")
	p.enter("working", "")
	p.send("x")
	p.enter("error", "It broke")
	expect(t, "bot failed\n", func() string { return p.home.Read("notices") })
	p.send("\x1b[<35;1;1M\x1b[?62c") // These are a move of the mouse and a reply.
	p.waitForTitle("✗ bot")
	p.send("y")
	p.waitForTitle("○ bot")
}

func TestAPaneThatIsLookedAtGetsNoNotice(t *testing.T) {
	p := start(t, newHome(t, toFile), "")
	p.askForFocus(focusIn)
	p.enter("waiting", "Run it?")
	waitForLog(t, p.home, `"event":"held","state":"waiting","reason":"looked-at"`)
	if p.exit(); p.home.Read("notices") != "" {
		t.Errorf("it notified %q", p.home.Read("notices"))
	}
}
