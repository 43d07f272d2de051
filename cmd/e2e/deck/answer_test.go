package deck_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"

	"github.com/creack/pty"
)

// reading is longer than the deck gives the user to read a dialog, and than the silence that it wants around a key.
const reading = time.Second

func (d desk) startAsker(name string) *termtest.Asker {
	asker := d.NewAsker(name)
	d.Start(asker.Argv...)
	asker.WaitFor(emit.Idle, "")
	return asker
}

// readAndPress acts as a user does, who first reads what is on the screen.
func (d desk) readAndPress(top *termtest.Terminal, pattern, key string) {
	d.t.Helper()
	d.waitForScreen(top.Lines, pattern)
	time.Sleep(reading)
	top.Type(key)
}

func TestTopAnswersEachAgentInTurnAndThenCloses(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	one, two := d.startAsker("one"), d.startAsker("two")
	one.Ask("make")
	two.Ask("make test")
	top := d.Start("aw", "top", "--once")
	d.readAndPress(top, `── ◆ one .*Run this.*  make *\n.* y  yes`, "y")
	top.WaitFor("\x1b[0;36mmake")
	d.readAndPress(top, `── ◆ two .*  make test.* 1-3  pick`, "2")
	if code := top.Wait().ExitCode(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	one.WaitForLog("once make")
	two.WaitForLog("always make test")
}

func TestTopRefusesRepliesAndInterrupts(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	asker := d.startAsker("a")
	top := d.Start("aw", "top", "--once")
	asker.Ask("rm a")
	d.readAndPress(top, `rm a.* n  no`, "n")
	d.waitForScreen(top.Lines, "Said no to a")

	asker.Ask("rm b")
	d.readAndPress(top, `rm b.* r  no, and say why`, "r")
	d.waitForScreen(top.Lines, "no, and tell a")
	top.Type("keep yx\x7f\x7f\x1b[200~b 1\x1b[201~")
	d.waitForScreen(top.Lines, "› keep b 1")
	top.Type("\r")
	d.readAndPress(top, "a +working.*Sent to a", "x")
	d.waitForScreen(top.Lines, "Interrupted a")
	asker.WaitForLog("no rm a", "no rm b", "prompt keep b 1", "interrupt")

	top.Type("Rbilling\r")
	d.waitForScreen(top.Lines, "billing +idle.*Renamed")
	top.Type("u")
	d.waitForScreen(top.Lines, "● billing +done")
	top.Type("/zz")
	d.waitForScreen(top.Lines, "Nothing matches zz")
	top.Type("\x03?")
	d.waitForScreen(top.Lines, "approve, this once")
}

func TestNothingButALoneKeyAnswers(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	asker := d.startAsker("a")
	top := d.Start("aw", "top")
	asker.Ask("rm -r src")
	for _, typed := range []string{"yes", "any", "\x1b[200~y\x1b[201~", "\x1b]11;y\a", "\x1by", "yyy"} {
		d.readAndPress(top, `rm -r src.* y  yes`, typed)
	}
	d.readAndPress(top, `rm -r src`, "n")
	asker.WaitForLog("no rm -r src")
}

func TestTopApprovesOnlyWhatItShowsWhole(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	asker := d.startAsker("a")
	var words []string
	for i := range 40 {
		words = append(words, fmt.Sprint("word", i))
	}
	asker.Order("ask " + strings.Join(words[:12], " ") + `\n` + strings.Join(words[12:24], " "))
	top := d.StartSized(pty.Winsize{Cols: 30, Rows: 10}, "aw", "top")
	d.readAndPress(top, "Too long to show", "y")
	d.waitForScreen(top.Lines, "Nothing sent")

	top.Resize(pty.Winsize{Cols: 30, Rows: 30})
	top.Type("k")
	d.readAndPress(top, strings.Join(words[:24], `\s+`)+".* y  yes", "y")
	asker.WaitFor(emit.Working, "")
	if log := asker.Log(); strings.Count(log, "\n") != 1 || !strings.HasPrefix(log, "once word0") {
		t.Errorf("the keys did %q", log)
	}
}
