//go:build wezterm

package wezterm

import (
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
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

func TestARestingAgentOfAHiddenWorkspaceIsHeard(t *testing.T) {
	w := startWithPicker(t, fixture(t, "summary.lua"))
	away := w.newTab("--new-window", "--workspace", "away")
	away.set("aw_state", "idle")
	// The deck makes the glue look at the hidden workspace, as leaving it would.
	w.Press("ctrl+alt+a")
	pane{w: w, ID: away.ID + 1}.wantText("idle .* workspace away")
	w.Press("Escape")
	w.reload(w.Read(dotfile) + "\n")
	away.announce(emit.Info{State: "waiting", Name: "afar"})
	w.waitForFile("notices", "afar is waiting for you\nworkspace away\n")
	w.first().wantTitle("^1: →◆ cat$")
	w.waitForFile("status", "<◆1>")
	w.Screenshot("wezterm-pointer")

	away.set("aw_state", "")
	w.first().wantTitle(`^\(default\)$`)
	w.waitForFile("status", "<>")
	wantAtRest(w)
	away.announce(emit.Info{State: "error", Name: "afar"})
	away.print("\x1b]2;a new title\a")
	w.waitForFile("notices", "afar failed")
}

// withDesktop has banners go to dunst, and programs that fail in place of the named ones. WezTerm is not yet running.
func withDesktop(t *testing.T, broken ...string) (*terminal, *termtest.Desktop) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "notices.pane_gap_s = 0\n")
	desktop := w.StartBus()
	desktop.StartDunst()
	for _, program := range broken {
		w.Write("bin/"+program, "#!/bin/sh\nexit 127\n")
	}
	w.Env = append(w.Env, "PATH="+w.Path("bin")+":"+w.must("printenv", "PATH"))
	w.Write(dotfile, plainConfig(t))
	w.setUp(appendLine)
	return w, desktop
}

func TestABannerIsPlainTextAndGoesOnceAnswered(t *testing.T) {
	for _, broken := range []string{"gdbus", "notify-send"} {
		t.Run("without "+broken, func(t *testing.T) {
			w, desktop := withDesktop(t, broken)
			w.launch("start")
			p := w.hiddenTab()
			p.announce(emit.Info{State: "waiting", Name: `-it's \n`, Message: `printf 'a\n' && <b>"$(id)"</b> \`})
			desktop.WaitFor(`-it's \n is waiting for you'`)
			desktop.WaitFor("body: 'printf 'a\\n' &\u200c&\u200c <\u200cb>\"$(id)\"<\u200c/b> \\'")
			p.announce(emit.Info{State: "error", Agent: "codex"})
			desktop.WaitFor("summary: 'codex failed'")
			desktop.WaitForBanners(1)
			w.reload(w.Read(dotfile) + "\n")
			p.set("aw_state", "working")
			desktop.WaitForBanners(0)
			if strings.Count(desktop.Log(), "urgency: NORMAL") != 2 {
				t.Errorf("the desktop got\n%s", desktop.Log())
			}
			w.poll(func() (any, bool) {
				files, err := os.ReadDir(w.Path(".local/state/aw/banners"))
				return files, err == nil && len(files) == 0
			})
		})
	}
}

func TestAToastIsTheLastResort(t *testing.T) {
	w, desktop := withDesktop(t, "gdbus", "notify-send")
	w.launch("start")
	w.hiddenTab().announce(emit.Info{State: "error", Agent: "codex", Message: "a <b>bold</b> claim"})
	desktop.WaitFor("summary: 'codex failed'")
	desktop.WaitFor("body: 'a <\u200cb>bold<\u200c/b> claim'")
}

func TestAClickOnABannerLeadsToItsPaneAfterAReloadToo(t *testing.T) {
	w, desktop := withDesktop(t)
	w.launch("start")
	p := w.hiddenTab()
	p.set("aw_state", "waiting")
	desktop.WaitForBanners(1)
	w.reload(w.Read(dotfile) + "\n")
	desktop.Click()
	p.wantKeys()
}

func TestAShellsNoticesHaveItsFolderAndTellOfADroppedSSH(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", noticesToFile+"done_worked_s = 0\ndone_lasts_s = 0\npane_gap_s = 0")
	w.Write(".bashrc", `eval "$(aw gen bash)"`)
	w.Write("web/file", "")
	login := w.WriteScript("login", w.StartSSH()("aw", "wrap", "--name", "api", "sh", "-c", "aw state working; exec cat"))
	w.Write(dotfile, plainConfig(t))
	w.setUp(appendLine)
	w.launch("start")
	p := w.hiddenTab("--", "bash")
	p.cli("send-text", "--no-paste", "cd web\naw var attention 1\n")
	w.waitForFile("notices", "shell is done\n")
	w.waitForFile("notices", "in web\n")
	p.cli("send-text", "--no-paste", login+"\n")
	p.wantTitle(spinner)
	// This is ssh's own escape, which drops the connection with no word to the far end.
	p.cli("send-text", "--no-paste", "\r~.")
	p.wantTitle("✗")
	w.waitForFile("notices", "lost the connection to api")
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
