package deck_test

import (
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestListWithNoAgents(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	if result := d.Run("aw", "list", "--json"); result.Code != 0 || result.Stdout != "[]\n" {
		t.Errorf("%+v", result)
	}
	if result := d.Run("aw", "list"); result.Code != 0 || result.Stdout != "" || !strings.Contains(result.Stderr, "aw wrap") {
		t.Errorf("%+v", result)
	}
}

func TestListPutsTheNeedyFirst(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	busy, _ := d.onPTY("busy")
	finished, _ := d.onPTY("finished")
	asking, _ := d.onPTY("asking")
	busy.work()
	finished.finish()
	asking.ask("Run \u202emake?")

	piped := func() []string { return []string{d.Run("aw", "list").Stdout} }
	d.waitForScreen(piped, `^NAME +STATE +AGE +PID +FOLDER +MESSAGE\nasking +waiting +<1m +\d+ +~ +Run make\?\nfinished +done .*\nbusy +working [^\n]*\n$`)
	d.waitForScreen(d.Start("aw", "list").Lines, `asking +◆ waiting.*finished +● done`)
	if first := d.list()[0]; first.Name != "asking" || first.Cwd != d.Dir || first.PID == 0 || d.find("finished").Seen {
		t.Fatalf("%+v", d.list())
	}
}

func TestListAllHasEachThingOnceAndFocusesIt(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "")
		tmux.Attach("main")
		hooked, shell := tmux.Do("new-session", "-d", "-s", "night", "-P", "-F", "#{pane_id}", "sh"), tmux.NewWindow()
		d.inTmux(tmux, tmux.NewWindow(), "wrapped").work()
		tmux.Type(hooked, "aw state waiting --agent gemini --msg 'May I?'")
		tmux.Type(shell, "aw var running make")
		d.onPTY("loose")

		d.waitForScreen(func() []string { return []string{d.Run("aw", "list", "--all").Stdout} }, `^NAME[^\n]*\n`+
			`gemini +waiting +<1m +- +tmux:`+hooked+` +tmux night:0 [^\n]*May I\?\nwrapped +working +<1m +\d+ +tmux:%\d+ +tmux main:2[^\n]*\n`+
			`make +running [^\n]*tmux main:1[^\n]*\nloose +idle +<1m +\d+ +- [^\n]*\n$`)
		if plain := d.list(); len(plain) != 2 {
			t.Errorf("aw list has %+v", plain)
		}
		if got := d.Run("aw", "list", "--all", "--summary").Stdout; got != "◆1 ⠋1 ▶1\n" {
			t.Errorf("the summary is %q", got)
		}
		for name, pane := range map[string]string{"gemini": hooked, "tmux:" + shell: shell} {
			if result := d.Run("aw", "focus", name); result.Code != 0 {
				t.Errorf("%s: %+v", name, result)
			}
			d.waitForClients(tmux, pane)
		}
	})
}

func TestWatchPrintsEachChangeAndEndsWithItsReader(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	one, term := d.onPTY("one")
	lines, bar := d.Start("sh", "-c", "aw list --watch --json >watch"), d.Start("aw", "list", "--watch", "--summary", "--json")
	written := func() []string { return []string{d.Read("watch")} }
	d.waitForScreen(written, `^\{"event":"appeared","id":1,[^\n]*"state":"idle"`)
	one.work()
	d.waitForScreen(written, `"changed","id":1,[^\n]*"working"`)
	one.ask("<b>May I?")
	bar.WaitFor(`{"text":"◆1","tooltip":"◆ one — \u0026lt;b\u0026gt;May I?","class":"waiting"`)
	term.Type("\x04")
	d.waitForScreen(written, `"changed","id":1,[^\n]*"waiting".*"left","id":1,[^\n]*\n$`)
	lines.Type("\x03")
	lines.Wait()

	if result := d.Run("sh", "-c", "aw list --watch --summary | head -n 1"); result.Code != 0 || result.Stdout != "\n" {
		t.Errorf("%+v", result)
	}
}
