package plain_test

import (
	"strings"
	"testing"
)

func TestAnEpisodeIsAnnouncedOnceAndRemindedOfOnce(t *testing.T) {
	p := start(t, newHome(t, toFile+"notices.remind_after_s = 2\n"), "")
	p.askForFocus(focusOut)
	p.enter("waiting", "Run it?")
	p.send(focusIn + focusOut) // This has the state announced again.
	const want = "bot is waiting for you\nbot is still waiting for you\n"
	expect(t, want, func() string { return p.home.Read("notices") })
	if p.exit(); p.home.Read("notices") != want {
		t.Errorf("it notified %q", p.home.Read("notices"))
	}
}

func TestACrashIsAnnouncedBeforeAWExits(t *testing.T) {
	p := start(t, newHome(t, "", "TERM=foot"), "")
	p.askForFocus(focusOut)
	p.enter("working", "")
	p.order("run exit 3")
	if p.Wait(); strings.Count(p.Output(), "\x1b]777;notify;bot failed;") != 1 {
		t.Errorf("got %q", p.Output())
	}
}

func TestTheAgentsOwnNoticeIsNotRepeated(t *testing.T) {
	for sequence, want := range map[string]int{`\033]9;Approval requested\007`: 0, `\033]9;4;3\007`: 1, `\033]99;i=x:p=?;\007`: 1} {
		t.Run(sequence, func(t *testing.T) {
			p := start(t, newHome(t, "", "TERM=foot"), "")
			p.order("print " + sequence)
			p.enter("waiting", "Run it?")
			if out := p.exit(); strings.Count(out, "\x1b]777;notify;bot is waiting") != want {
				t.Errorf("got %q", out)
			}
		})
	}
}

func TestOfNestedWrappersOneDrawsAndOneNotifies(t *testing.T) {
	for name, c := range map[string]struct{ before []string }{
		"the inner one, if it can":          {[]string{"aw", "wrap", "--name", "outer"}},
		"the outer one, if the inner can't": {[]string{"aw", "wrap", "--name", "outer", "env", "TERM=xterm", "SSH_TTY=x"}},
	} {
		t.Run(name, func(t *testing.T) {
			replies := ""
			if strings.Contains(name, "outer") {
				replies = lastReply
			}
			p := start(t, newHome(t, "", "TERM=foot"), replies, c.before...)
			p.enter("working", "")
			p.waitForTitle("⠋ bot")
			p.enter("waiting", "Run it?")
			p.WaitFor("\x1b]777;notify;")
			p.waitForTitle("◆ bot")
			out := p.exit()
			if strings.Count(out, "\x1b]777;notify;") != 1 || strings.Count(out, "\x1b[22;0t") != strings.Count(out, "\x1b[23;0t") {
				t.Errorf("got %q", out)
			}
		})
	}
}

func TestABannerOnTheDesktopGoesWhenItIsAnswered(t *testing.T) {
	home := newHome(t, "", "VTE_VERSION=7006")
	home.StartDisplay()
	desktop := home.StartBus()
	desktop.StartDunst()
	p := start(t, home, "")
	p.enter("waiting", "Run it?")
	desktop.WaitFor("summary: 'bot is waiting for you'")
	desktop.WaitForBanners(1)
	p.enter("working", "")
	desktop.WaitForBanners(0)
}

func TestTheMachineStaysAwakeWhileTheAgentWorks(t *testing.T) {
	home := newHome(t, "keep_awake.enabled = true\n")
	standIn(home, "caffeinate", `echo held >>awake; shift; "$@"; echo freed >>awake`)
	p := start(t, home, "")
	p.enter("working", "")
	expect(t, "held\n", func() string { return home.Read("awake") })
	p.enter("waiting", "Run it?")
	expect(t, "held\nfreed\n", func() string { return home.Read("awake") })
}
