package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const footReply = "\x1bP>|foot(1.21.0)\x1b\\"

func TestTheAgentStartsUnansweredAndGetsOnlyItsOwnReply(t *testing.T) {
	p := start(t, newHome(t, "", "SSH_TTY=x"), "")
	p.waitForTitle("◌ bot") // The terminal has been silent for too long.
	p.order(`print \033[>0q\033[c`)
	p.WaitFor("\x1b[>0q\x1b[c")
	p.Type("a" + footReply + lastReply + "b" + footReply + "\x1b[?62c")
	termtest.Poll(t, func() error {
		// Which of the two equal replies passes depends on how late they are.
		if got := strings.Replace(p.input(), footReply, "", 1); got != "ab\x1b[?62c" || got == p.input() {
			return fmt.Errorf("the agent got %q", p.input())
		}
		return nil
	})
	p.enter("waiting", "Run it?")
	p.WaitFor("\x1b]777;notify;bot is waiting")
}

func TestAReplyThatComesAfterTheExitDoesNotReachTheShell(t *testing.T) {
	home := newHome(t, "", "SSH_TTY=x")
	term := home.Start("sh", "-c", "aw wrap echo bye; echo back; head -n 1 >shell")
	term.WaitFor("bye")
	for _, b := range []byte(footReply + lastReply) {
		term.Type(string(b))
	}
	term.WaitFor("back")
	term.Type("typed\r")
	if term.Wait(); home.Read("shell") != "typed\n" {
		t.Errorf("the shell got %q", home.Read("shell"))
	}
}

func TestAGlueTerminalAcrossSSHIsLeftToItsGlue(t *testing.T) {
	p := start(t, newHome(t, toFile, "SSH_TTY=x"), "\x1bP>|WezTerm 20240203\x1b\\"+lastReply)
	p.enter("waiting", "Run it?")
	p.WaitForVar("aw_state", "waiting")
	if out := p.exit(); strings.Contains(out, "◆") || strings.Contains(out, "\x1b]0;") || p.home.Read("notices") != "" {
		t.Errorf("it wrote %q, and notified %q", out, p.home.Read("notices"))
	}
}

func TestTheReplyToTheAgentCorrectsAWrongGuess(t *testing.T) {
	p := start(t, newHome(t, toFile), "")
	p.order(`print \033]0;✳ mine\007\033[>q`)
	p.waitForTitle("◌ mine")
	p.send("\x1bP>|kitty(0.41.1)\x1b\\")
	p.waitForTitle("✳ mine")
	p.enter("waiting", "Run it?")
	if p.exit(); p.home.Read("notices") != "" {
		t.Errorf("it notified %q", p.home.Read("notices"))
	}
}

func TestATerminalIsRecognisedAndNotifiedAcrossARealSSH(t *testing.T) {
	home := newHome(t, "")
	a := newAgent(t, home, "bot")
	p := pane{a, home.Start(home.StartSSH()(a.command()...)...)}
	p.WaitFor(lastQuery)
	p.Type(footReply + lastReply)
	p.waitUntil("idle")
	p.enter("waiting", "Run it?")
	p.waitForTitle("◆ bot")
	p.WaitFor("\x1b]777;notify;bot is waiting")
	if out := p.exit(); !strings.Contains(out, restoreTitle) || p.input() != "" {
		t.Errorf("it wrote %q, and the agent got %q", out, p.input())
	}
}
