//go:build wezterm

package wezterm

import (
	"strings"
	"testing"

	"aw/emit"
)

func TestNoticesGoOnceAndNotToThePaneInView(t *testing.T) {
	w := start(t)
	hidden, brief, long := w.hiddenTab(), w.hiddenTab(), w.hiddenTab()
	w.first().announce(emit.Info{State: "waiting", Name: "watched"})
	brief.announce(emit.Info{State: "done", Name: "brief", Worked: 2})
	asking := emit.Info{State: "waiting", Name: "-api", Kind: "permission", Episode: "one", Message: "$(touch ~/ran) `id` '\"\x1b]0;x\a\n"}
	hidden.announce(asking)
	w.waitForFile("notices", "api")
	hidden.announce(asking)
	long.announce(emit.Info{State: "done", Name: "long", Worked: 20})
	w.waitForFile("notices", "worked")
	if got, want := w.Read("notices"), " -api needs approval\n$(touch ~/ran) `id` '\"]0;x\nlong is done\nworked 20s\n"; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestNoticeFromAHiddenWorkspace(t *testing.T) {
	w := start(t)
	away := w.newTab("--new-window", "--workspace", "away")
	away.set("aw_state", "working")
	// The deck makes the glue look at the hidden workspace, as leaving it would.
	w.Press("ctrl+alt+a")
	pane{w: w, ID: away.ID + 1}.wantText("working")
	w.Press("Escape")
	away.announce(emit.Info{State: "waiting", Name: "afar"})
	w.waitForFile("notices", "afar is waiting")
	wantAtRest(w)

	away.announce(emit.Info{State: "error", Name: "afar"})
	away.print("\x1b]2;a new title\a")
	w.waitForFile("notices", "afar failed")
}

// waitForBus polls until the session bus has the name.
func (w *terminal) waitForBus(name string) {
	w.poll(func() (any, bool) {
		result := w.Run("dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.GetNameOwner", "string:"+name)
		return result, result.Code == 0
	})
}

func TestNoticeReachesTheDesktop(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "")
	w.background(w.Command("dbus-daemon", "--nofork", "--config-file", w.Write("bus.conf", fixture(t, "bus.conf")), "--address", "unix:path="+w.Path("bus")))
	w.waitForBus("org.freedesktop.DBus")
	desktop := w.Command("dunst", "-print", "-config", w.Write("dunstrc", "[global]\nmarkup = full\n"))
	desktop.Stdout = w.logTo("desktop")
	w.background(desktop)
	w.waitForBus("org.freedesktop.Notifications")
	w.Write(dotfile, plainConfig(t))
	w.setUp(appendLine)
	w.launch("start")

	w.hiddenTab().announce(emit.Info{State: "error", Agent: "codex", Message: "a <b>bold</b> claim"})
	w.waitForFile("desktop", "summary: 'codex failed'")
	w.waitForFile("desktop", "body: 'a <\u200cb>bold<\u200c/b> claim'")
}

func TestKeepAwakeEndsWithTheWorkAndWithWezTerm(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "[keep_awake]\nenabled = true\n")
	w.Write("bin/systemd-inhibit", fixture(t, "inhibit.sh"))
	w.Env = append(w.Env, "PATH="+w.Path("bin")+":"+w.must("printenv", "PATH"))
	w.Write(dotfile, plainConfig(t))
	w.setUp(appendLine)
	w.launch("start")
	wantHolds := func(count int) {
		t.Helper()
		w.poll(func() (any, bool) {
			holds := w.Read("holds")
			return holds, strings.Count(holds, "+")-strings.Count(holds, "-") == count
		})
	}
	p := w.first()
	p.set("aw_state", "working")
	wantHolds(1)
	w.reload(w.Read(dotfile) + "\n")
	wantTurning(p)
	wantHolds(1)
	p.set("aw_state", "waiting")
	wantHolds(0)
	p.set("aw_state", "working")
	wantHolds(1)
	_ = w.gui.Process.Kill()
	wantHolds(0)
}
