package kitty

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// standIn puts a script of testdata first on the PATH.
func standIn(t *testing.T, home *termtest.Home, source, program string) {
	copyIn(t, home, source, "bin/"+program)
	home.Env = append(home.Env, "PATH="+home.Path("bin")+":"+os.Getenv("PATH"))
}

func TestTheUsersCommandTakesNotices(t *testing.T) {
	home := newHome(t, "[notices]\ncommand = ['tell', 'my phone']\ndone_lasts_s = 1", "")
	standIn(t, home, "record.sh", "tell")
	kitty := home.StartKitty()
	pane := kitty.NewTab("api")
	kitty.Set(1, "aw_state", "waiting")
	waitForFile(t, home, journal, "looked-at")
	waiting := emit.Info{State: emit.Waiting, Agent: "claude", Kind: "permission", Episode: "w", Message: "Run `id` $(id)?"}
	kitty.Announce(pane, waiting)
	waitForFile(t, home, "ran", "claude needs approval")
	kitty.Announce(pane, waiting)
	kitty.Announce(pane, emit.Info{State: emit.Done, Agent: "claude", Worked: 90})
	const want = "tell|my phone|claude needs approval|Run `id` $(id)?|tell|my phone|claude is done|worked 1m|"
	if waitForFile(t, home, "ran", want); home.Read("ran") != want {
		t.Errorf("ran %q", home.Read("ran"))
	}
	if text := home.Read(journal); strings.Contains(text, "Run") || !strings.Contains(text, "same-episode") {
		t.Errorf("the journal has\n%s", text)
	}
}

// background runs a program until the test ends, and returns its output.
func background(t *testing.T, home *termtest.Home, argv ...string) *bufio.Scanner {
	cmd := home.Command(argv...)
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return bufio.NewScanner(out)
}

func TestANoticeReachesTheDesktopsBusWithASound(t *testing.T) {
	home := newHome(t, "notices.sound = true", "")
	standIn(t, home, "record.sh", "afplay")
	bus := background(t, home, termtest.Need(t, "dbus-daemon"), "--session", "--print-address", "--address=unix:path="+home.Path("bus"))
	bus.Scan()
	home.Env = append(home.Env, "DBUS_SESSION_BUS_ADDRESS="+bus.Text())
	monitor := home.Start(termtest.Need(t, "dbus-monitor"), "--session", "member=Notify")
	monitor.WaitFor("NameLost")
	kitty := home.StartKitty()
	kitty.Announce(kitty.NewTab("api"), emit.Info{State: emit.Error, Agent: "codex", Message: "no route"})
	monitor.WaitFor(`string "codex failed"`)
	monitor.WaitFor(`string "no route"`)
	waitForFile(t, home, "ran", "afplay|")
}

// startWithDesktop runs kitty beside a desktop that shows its banners.
func startWithDesktop(home *termtest.Home) (*termtest.Kitty, *termtest.Desktop) {
	desktop := home.StartBus()
	kitty := home.StartKitty()
	desktop.StartDunst()
	return kitty, desktop
}

func TestABannerGoesOnceAnsweredAndAClickLeadsToItsPane(t *testing.T) {
	kitty, desktop := startWithDesktop(newHome(t, "notices.pane_gap_s = 0", ""))
	pane := kitty.NewTab("api")
	for _, command := range []string{"rm one", "rm two"} {
		kitty.Announce(pane, emit.Info{State: emit.Waiting, Message: command, Cwd: "/src/api"})
		desktop.WaitFor("body: '" + command + " · in api'")
		desktop.WaitForBanners(1)
	}
	kitty.Set(pane, "aw_state", "working")
	desktop.WaitForBanners(0)
	kitty.Set(pane, "aw_state", "error")
	desktop.Click()
	kitty.WaitForFocus(pane)
	desktop.WaitForBanners(0)
	if strings.Count(desktop.Log(), "urgency: NORMAL") != 3 {
		t.Errorf("the desktop got\n%s", desktop.Log())
	}
}

func TestAReminderRunsTheCommandAgain(t *testing.T) {
	home, kitty := start(t, "[notices]\nremind_after_s = 1\ncommand = ['sh', '-c', 'echo \"<$AW_REMINDER> $0\" >> ~/notices']", "")
	kitty.Announce(kitty.NewTab("api"), emit.Info{State: emit.Waiting, Agent: "claude", Kind: "permission"})
	waitForFile(t, home, "notices", "<> claude needs approval\n")
	waitForFile(t, home, "notices", "<1> claude still needs approval\n")
}

func TestAShellsNoticeHasItsFolderAndIsNotNamedAfterAW(t *testing.T) {
	home, kitty := start(t, noticesToFile+"done_worked_s = 0\ndone_lasts_s = 0", "")
	home.Write(".bashrc", `eval "$(aw gen bash)"`)
	home.Write("web/file", "")
	kitty.Type(kitty.NewTab("bash", termtest.Need(t, "bash")), "cd web\naw var attention 1\n")
	waitForFile(t, home, "notices", "shell is done: ")
	waitForFile(t, home, "notices", "in web\n")
}

func TestKeepAwakeEndsWithTheWorkOrWithKitty(t *testing.T) {
	home := newHome(t, "keep_awake.enabled = true", "")
	standIn(t, home, "systemd-inhibit.sh", "systemd-inhibit")
	kitty := home.StartKitty()
	kitty.Set(1, "aw_state", "working")
	waitForFile(t, home, "awake", "held")
	pane := kitty.NewTab("opened meanwhile")
	kitty.Set(1, "aw_state", "waiting")
	waitForFile(t, home, "awake", "released")
	kitty.Set(pane, "running", "make")
	waitForFile(t, home, "awake", "held")
	kitty.Stop()
	waitForFile(t, home, "awake", "released")
}
