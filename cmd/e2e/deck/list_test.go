package deck_test

import (
	"strings"
	"testing"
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
