package deck_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"

	"github.com/creack/pty"
)

func TestTopFollowsTheAgents(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	top := d.Start("aw", "top")
	d.waitForScreen(top.Lines, "No agents")
	one, _ := d.onPTY("one")
	two, term := d.onPTY("two")
	one.finish()
	d.waitForScreen(top.Lines, `● one +done .*\n +. two +idle .*── ● one .*screen of one`)
	two.ask("May I?")
	d.waitForScreen(top.Lines, `◆ two +waiting +<1m +~ +May I\? *\n +● one .*── ◆ two .*two says May I\?.*no keys`)
	top.Type("\x1b[B")
	d.waitForScreen(top.Lines, `── ● one .*screen of one`)
	if d.find("one").Seen {
		t.Error("the preview marked it seen")
	}

	one.work()
	one.enter("working on and on")
	d.waitForScreen(top.Lines, "one says on and on")
	if err := term.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	d.waitForScreen(top.Lines, `1 working\s+▌ ⠋ one +working[^\n]*\s+── ⠋ one`)
	top.Type("\r")
	d.waitForScreen(top.Lines, "cannot go to one")
}

func TestTopOutlastsItsFolderAndAStoppedWrapper(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	top := d.Start("aw", "top")
	d.waitForScreen(top.Lines, "No agents")
	if err := os.Rename(d.Path("aw"), d.Path("removed")); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(d.Path("removed")); err != nil {
		t.Fatal(err)
	}
	_, term := d.onPTY("one")
	d.waitForScreen(top.Lines, "one +idle")
	_ = term.Cmd.Process.Signal(syscall.SIGSTOP)
	d.waitForScreen(top.Lines, "No agents")
	_ = term.Cmd.Process.Signal(syscall.SIGCONT)
	d.waitForScreen(top.Lines, "one +idle")
}

func TestTopLeavesTheTerminalAsItWas(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, key := range []string{"q", "\x1b", "\x03", ""} {
		top := d.Open(pty.Winsize{})
		before := top.Modes()
		top.Run(d.Command("aw", "top"))
		top.WaitFor("No agents")
		if top.Type(key); key == "" {
			_ = top.Cmd.Process.Signal(syscall.SIGTERM)
		}
		top.WaitFor("\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l")
		if code := top.Wait().ExitCode(); code != 0 || top.Modes() != before {
			t.Errorf("%q: exit code %d, modes %v", key, code, top.Modes())
		}
	}
	if result := d.Run("aw", "top"); result.Code == 0 || !strings.Contains(result.Stderr, "aw list") {
		t.Errorf("on a pipe: %+v", result)
	}
}

func TestTopSurvivesCtrlZ(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	shell := d.Start(termtest.Need(t, "bash"), "--norc")
	shell.Type("aw top\r")
	d.waitForScreen(shell.Lines, "No agents")
	shell.Type("\x1a")
	d.waitForScreen(shell.Lines, "Stopped")
	shell.Type("fg\r")
	d.waitForScreen(shell.Lines, "No agents")
	shell.Type("q")
	d.waitForScreen(shell.Lines, "Stopped")
}

func TestTopInTmuxGroupsAndFocuses(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		d := newDesk(t)
		tmux := d.StartTmux(program, "run-shell 'aw gen tmux | tmux source-file -'")
		client := tmux.Attach("main")
		near, far := tmux.NewWindow(), tmux.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		d.inTmux(tmux, near, "near").work()
		d.inTmux(tmux, far, "far").ask("Well?")
		d.onPTY("loose")

		docked := d.Start("aw", "top")
		d.waitForScreen(docked.Lines, `tmux other:0[^\n]*\n▌ ◆ far .*tmux main:1[^\n]*\n +⠋ near .*elsewhere\s+. loose`)
		docked.Type("\x1b[<0;5;7M\x1b[<0;5;7m")
		d.waitForClients(tmux, near)

		client.Type("\x02a")
		d.waitForScreen(client.Lines, `◆ far .*far says Well\?.*enter go`)
		client.Type("\r")
		d.waitForClients(tmux, far)
		d.waitForScreen(client.Lines, `^[^◆]*screen of far[^◆]*\[other\]`)
	})
}
