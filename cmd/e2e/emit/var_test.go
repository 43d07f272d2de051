package emit_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func set(name, value string) string {
	return "\x1b]1337;SetUserVar=" + name + "=" + base64.StdEncoding.EncodeToString([]byte(value)) + "\a"
}

func wantOutput(t *testing.T, term *termtest.Terminal, want string) {
	t.Helper()
	if code := term.Wait().ExitCode(); code != 0 {
		t.Fatalf("exit code %d: %q", code, term.Output())
	}
	term.WaitFor(want)
	if got := term.Output(); got != want {
		t.Fatalf("the terminal got %q; want %q", got, want)
	}
}

func TestAnyValueIsWrittenAndNothingElse(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	for _, value := range []string{"1", "", "-n", "--help", "--", "a b\n\x1b]0;x\a'\"$(id) ü", strings.Repeat("x", emit.MaxValue)} {
		wantOutput(t, home.Start("aw", "var", "my.name-1", value), set("my.name-1", value))
	}
	wantOutput(t, home.Start("aw", "var", "a", "1", "b", ""), set("a", "1")+set("b", ""))
	wantOutput(t, home.Start("aw", "var", "--", "a", "-1"), set("a", "-1"))
}

func TestItGoesToTheTerminalAndNotToStdout(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start("sh", "-c", `x=$(aw var attention 1); printf "[$x]"`)
	wantOutput(t, term, set("attention", "1")+"[]")
}

func TestItFindsAnAncestorsTerminal(t *testing.T) {
	t.Parallel()
	termtest.Need(t, "setsid")
	term := termtest.NewHome(t).Start("sh", "-c", `setsid -w sh -c 'aw var a 1; true' </dev/null >/dev/null 2>&1; true`)
	wantOutput(t, term, set("a", "1"))
}

func TestWithNoTerminalItWarnsAndSucceeds(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	// The job waits until it is an orphan, so that the terminal of whoever runs the tests is no ancestor's.
	cmd := home.Command("sh", "-c", `(while kill -0 $$ 2>/dev/null; do sleep 0.05; done; aw var a 1 >out 2>err; echo $? >code) &`)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); err != nil {
		t.Fatal(err)
	}
	termtest.Poll(t, func() error { return equal(home.Read("code"), "0\n") })
	if home.Read("out") != "" || !strings.Contains(home.Read("err"), "no terminal") {
		t.Fatalf("stdout %q, stderr %q", home.Read("out"), home.Read("err"))
	}
}

func TestBadArgumentsAreErrorsAndSetNothing(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	for _, c := range []struct {
		args []string
		want string
	}{
		{nil, "NAME and a VALUE"},
		{[]string{"a"}, "NAME and a VALUE"},
		{[]string{"a", "two", "words"}, "quote a value"},
		{[]string{"a=b", "1"}, "not a variable name"},
		{[]string{"", "1"}, "not a variable name"},
		{[]string{"good", "1", strings.Repeat("n", 65), "1"}, "not a variable name"},
		{[]string{"a", strings.Repeat("x", emit.MaxValue+1)}, "shorten it"},
	} {
		term := home.Start(slices.Concat([]string{"aw", "var"}, c.args)...)
		term.WaitFor(c.want)
		if code := term.Wait().ExitCode(); code != 2 || termtest.SetVar.MatchString(term.Output()) {
			t.Errorf("%q: exit code %d, output %q", c.args, code, term.Output())
		}
	}
}

func TestHelpAloneHelps(t *testing.T) {
	t.Parallel()
	if result := termtest.NewHome(t).Run("aw", "var", "--help"); result.Code != 0 || !strings.Contains(result.Stdout, "aw var attention 1") {
		t.Fatalf("%+v", result)
	}
}

func TestATerminalThatHasStoppedReadingDoesNotHangIt(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start("sh", "-c", `read line; aw var a 1 2>err; echo $? >code`)
	term.Type("\x13\r") // Ctrl-S
	termtest.Poll(t, func() error { return equal(home.Read("code"), "0\n") })
	if !strings.Contains(home.Read("err"), "stopped reading") {
		t.Fatalf("stderr %q", home.Read("err"))
	}
}

func TestABackgroundJobIsNotStopped(t *testing.T) {
	t.Parallel()
	termtest.NewHome(t).Start("sh", "-mc", `stty tostop; aw var a 1 & wait`).WaitForVar("a", "1")
}

func TestATmuxThatCannotBeAskedGetsBothForms(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	both := set("a", "1") + "\x1bPtmux;\x1b" + set("a", "1") + "\x1b\\"
	wantOutput(t, home.Start("env", "TMUX="+home.Path("gone")+",1,0", "TMUX_PANE=%0", "aw", "var", "a", "1"), both)
	wantOutput(t, home.Start("env", "TERM=tmux-256color", "aw", "var", "a", "1"), both)
}
