package tmux_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// withCommand gives aw a notices.command that writes each notice to a file.
func (s scene) withCommand(more string) {
	tell := s.home.Write("tell", "#!/bin/sh\nprintf '%s\\n' \"${AW_REMINDER:+again }$1: $2\" >>~/told\n")
	s.home.Write(".config/aw/config.toml", fmt.Sprintf("[notices]\ncommand = [%q]\npane_gap_s = 0\n%s", tell, more))
}

func (s scene) wantFile(name string, lines ...string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		if got := strings.TrimSpace(s.home.Read(name)); got != strings.Join(lines, "\n") {
			return fmt.Errorf("%s has %q; want %q", name, got, lines)
		}
		return nil
	})
}

func asks(episode, message string) emit.Info {
	return emit.Info{State: emit.Waiting, Agent: "claude", Kind: "permission", Episode: episode, Message: message}
}

// attachAs attaches from a terminal with this TERM. tmux must know it, so it gets xterm's description.
func (s scene) attachAs(term string) *termtest.Terminal {
	termtest.Need(s.t, "tic")
	s.home.Run("sh", "-c", `infocmp -x xterm-256color | sed "s/^xterm-256color|/$0|/" | tic -x -o ~/.terminfo -`, term)
	client := s.home.Start(append([]string{"env", "TERM=" + term}, s.Argv("attach", "-t", "main")...)...)
	s.WaitForFormat(first, "#{session_attached}", "1")
	return client
}

func TestADetachedTmuxNotifiesOnceAnEpisodeAlsoAcrossAReattach(t *testing.T) {
	run(t, "", func(s scene) {
		s.withCommand("done_lasts_s = 1")
		s.detach()
		one := asks("1", "-rf $(touch hit) `touch hit` #(touch hit) && more")
		one.Cwd = "/src/api"
		const told = "claude needs approval:  -rf $(touch hit) `touch hit` #(touch hit) && more · in api · session main"
		s.announce(first, one)
		s.wantFile("told", told)
		s.announce(first, one)
		s.client = s.Attach("main")
		s.want(s.client, "waiting: %0 waiting visible")
		if !s.client.Snapshot().Panes[0].Notified {
			s.t.Error("the terminal's glue would notify again")
		}
		s.detach()
		s.announce(first, emit.Info{State: emit.Done, Agent: "claude", Worked: 3})
		s.announce(s.NewWindow(), emit.Info{State: emit.Done, Agent: "codex", Worked: 90})
		s.wantFile("told", told, "codex is done: worked 1m · session main")
		if journal := s.home.Read(".local/state/aw/glue.jsonl"); strings.Contains(journal, "touch") || !strings.Contains(journal, "too-short") {
			s.t.Errorf("the journal has %s", journal)
		}
		if _, err := os.Stat(s.home.Path("hit")); err == nil {
			s.t.Error("a command ran")
		}
	})
}

func TestInATerminalWithNoGlueAllButThePaneInFrontIsNotified(t *testing.T) {
	run(t, "", func(s scene) {
		s.withCommand("")
		s.announce(first, asks("1", "in front"))
		s.announce(s.NewWindow(), asks("2", "hidden"))
		s.wantFile("told", "claude needs approval: hidden")
		s.client.Type(focusOut)
		s.WaitForFormat(first, "#{m:*focused*,#{client_flags}}", "0")
		s.announce(first, asks("3", "no focus"))
		s.wantFile("told", "claude needs approval: hidden", "claude needs approval: no focus")
	})
}

func TestWhatATerminalsGlueHasTakenIsNotNotifiedAgain(t *testing.T) {
	run(t, "", func(s scene) {
		s.withCommand("")
		hidden := s.NewWindow()
		s.Shell(hidden, "aw var aw_state idle")
		s.want(s.client, "idle: %1 idle")
		s.press("<=")
		s.wantGreeted()
		s.announce(hidden, asks("1", "for the glue"))
		s.want(s.client, "waiting: %1 waiting")
		if s.client.Snapshot().Panes[0].Notified {
			s.t.Error("the glue would hold its notice back")
		}
		s.detach()
		s.announce(first, asks("2", "detached"))
		s.wantFile("told", "claude needs approval: detached · session main")
	})
}

// The glue of aw's first release does not greet, but it writes the journal.
func TestAKittyThatDoesNotGreetIsJudgedByTheJournal(t *testing.T) {
	run(t, "", func(s scene) {
		s.withCommand("")
		s.detach()
		s.attachAs("xterm-kitty")
		s.home.Write(".local/state/aw/glue.jsonl", `{"t":1,"episode":"known-episode","event":"notified","state":"waiting"}`+"\n")
		s.announce(s.NewWindow(), asks("known-episode", "taken"))
		s.announce(s.NewWindow(), asks("another-episode", "left"))
		s.wantFile("told", "claude needs approval: left")
	})
}

func TestAReminderComesOnceForWhatStillWaits(t *testing.T) {
	run(t, "", func(s scene) {
		s.withCommand("remind_after_s = 3")
		answered := s.NewWindow()
		s.Shell(answered, announcement(asks("1", "answered"))+"; aw var aw_state working")
		s.announce(first, asks("2", "in front"))
		s.wantFile("told", "claude needs approval: answered", "again claude still needs approval: in front")
		if !s.client.Snapshot().Reminds {
			s.t.Error("the terminal's glue would remind too")
		}
	})
}

func TestWithNoCommandATerminalsGlueIsLeftToRemind(t *testing.T) {
	run(t, "", func(s scene) {
		s.home.Write(".config/aw/config.toml", "notices.remind_after_s = 1\n")
		s.announce(s.NewWindow(), asks("1", ""))
		s.want(s.client, "waiting: %1 waiting")
		if s.client.Snapshot().Reminds {
			s.t.Error("the glue would leave the reminder to a tmux that may have no desktop")
		}
	})
}

func TestTmuxsOwnBannerGoesOnceAnsweredAndAClickLeadsToItsPane(t *testing.T) {
	termtest.Need(t, "notify-send")
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		home.Write(".config/aw/config.toml", "notices.pane_gap_s = 0\n")
		home.StartDisplay()
		desktop := home.StartBus()
		desktop.StartDunst()
		tmux := home.StartTmux(program, "")
		s := scene{tmux, t, home, tmux.Attach("main")}
		far := s.newSession("far")
		s.announce(far, asks("1", `rm a\n && make`))
		desktop.WaitFor("appname: 'aw'")
		desktop.WaitFor(`body: 'rm a\n && make · session far'`)
		desktop.WaitForBanners(1)
		s.Shell(far, "aw var aw_state working")
		desktop.WaitForBanners(0)
		s.announce(far, asks("2", "again"))
		desktop.Click()
		s.wantClientOn(far)
	})
}

func TestWithNoDesktopTheBellRings(t *testing.T) {
	termtest.NeedLinux(t, "a Mac always has a desktop")
	run(t, "", func(s scene) {
		s.announce(s.newSession("far"), asks("1", ""))
		termtest.Poll(s.t, func() error {
			if !strings.Contains(regexp.MustCompile("\x1b\\][^\a\x1b]*\a").ReplaceAllString(s.client.Output(), ""), "\a") {
				return errors.New("no bell has rung")
			}
			return nil
		})
		if s.client.Snapshot().Others[0].Notified {
			s.t.Error("a glue further out would hold its notice back")
		}
	})
}

// A script stands in for systemd-inhibit.
func TestTheMachineIsKeptAwakeWhileSomethingWorks(t *testing.T) {
	termtest.NeedLinux(t, "a Mac has caffeinate")
	run(t, "", func(s scene) {
		s.home.Write(".config/aw/config.toml", "[keep_awake]\nenabled = true\n")
		s.home.Write("bin/systemd-inhibit", "#!/bin/sh\necho held >>~/awake\nshift 3\n\"$@\"\necho freed >>~/awake\n")
		s.Do("set-environment", "-g", "PATH", s.home.Path("bin")+":"+os.Getenv("PATH"))
		s.detach()
		s.Shell(first, "aw var aw_state working")
		s.Shell(s.NewWindow(), "aw var running make; aw var running ''")
		s.wantFile("awake", "held")
		s.Shell(first, "aw var aw_state waiting")
		s.wantFile("awake", "held", "freed")
		s.Shell(first, "aw var aw_state working")
		s.wantFile("awake", "held", "freed", "held")
		s.Do("kill-server")
		s.wantFile("awake", "held", "freed", "held", "freed")
	})
}
