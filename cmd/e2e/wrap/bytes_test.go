package wrap_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestPasteDuringFloodPassesUnchanged(t *testing.T) {
	t.Parallel()
	const size = 6 << 20
	paste := "\x1b[200~" + string(noise(2, 1<<20)) + "\x1b[201~"
	home := termtest.NewHome(t)
	term := home.Start(wrapped(puppet("flood", strconv.Itoa(size), strconv.Itoa(len(paste)))...)...)
	term.WaitFor("ready")
	term.Type(paste)
	checkExit(t, term, 0)
	checkSame(t, "the output", term.Passed(), "ready"+string(noise(1, size)))
	checkSame(t, "the input", home.Read("input"), paste)
	checkNoGlyph(t, term)
}

func TestNonBlockingTerminalLosesNothing(t *testing.T) {
	t.Parallel()
	const size = 2 << 20
	home := termtest.NewHome(t)
	term := home.Open(usualSize)
	tty := openNonBlocking(t, term)
	cmd := home.Command(wrapped(puppet("flood", strconv.Itoa(size), "1")...)...)
	cmd.Stdin, cmd.Stdout = tty, tty
	term.Run(cmd)
	term.WaitFor("ready")
	term.Type("k")
	checkExit(t, term, 0)
	checkSame(t, "the output", term.Passed(), "ready"+string(noise(1, size)))
}

func TestNothingIsWrittenInsideWhatTheAgentLeftOpen(t *testing.T) {
	t.Parallel()
	for _, halves := range [][2]string{{"\x1b[38;5", ";1m"}, {"\x1b]0;ti", "tle\a"}, {"\xe6\x97", "\xa5"}} {
		t.Run(strconv.Quote(halves[0]), func(t *testing.T) {
			t.Parallel()
			const set = "\x1b]1337;"
			term := termtest.NewHome(t).Start(wrapped("sh", script("halves.sh"), halves[0], halves[1])...)
			term.WaitFor(halves[0])
			// Whenever aw comes to announce the state, the sequence is open.
			termtest.Poll(t, func() error {
				if out := term.Output(); !strings.Contains(out, halves[0]+set) && !strings.Contains(out, halves[1]+set) {
					term.Type("\r")
					return fmt.Errorf("nothing was announced in %q", out)
				}
				return nil
			})
			if out := term.Output(); strings.Contains(out, halves[0]+set) {
				t.Errorf("aw wrote inside the sequence: %q", out)
			}
		})
	}
}

func TestStateIsClearedAfterAnUnterminatedSequence(t *testing.T) {
	t.Parallel()
	term := termtest.NewHome(t).Start(wrappedShell(`echo drawn; read -r _; printf '\033]0;cut'`)...)
	waitForGlyph(t, term)
	term.Type("\r")
	checkExit(t, term, 0)
	term.WaitFor("\x1b]0;cut\x18\x1b\\\x1b]1337;")
	checkNoGlyph(t, term)
}

func TestKeysTypedAhead(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ early, late, want string }{
		"lines and a part": {"one\rtwo\rthr", "ee\r\x04", "one\ntwo\nthree\n"},
		"Ctrl-D":           {"one\r\x04", "", "one\n"},
		"Ctrl-D in a line": {"one\x04\x04", "", "one"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			term := home.Open(usualSize)
			term.Type(c.early)
			term.WaitFor("one")
			term.Run(home.Command(wrappedShell("echo ready; cat >input")...))
			term.WaitFor("ready")
			if c.late != "" {
				term.Type(c.late)
			}
			checkExit(t, term, 0)
			checkSame(t, "the input", home.Read("input"), c.want)
			if echoes := strings.Count(term.Passed(), "one"); echoes != 1 {
				t.Errorf("the keys were echoed %d times: %q", echoes, term.Passed())
			}
		})
	}
}

func TestStatusQuery(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		argv          []string
		config, wants string
	}{
		"is answered before DA1":       {wrapped(puppet("ask")...), "", statusAnswer + da1Reply},
		"is answered once when nested": {wrapped(wrapped(wrapped(puppet("ask")...)...)...), "", statusAnswer + da1Reply},
		"can be left unanswered":       {wrapped(puppet("ask")...), "[wrap]\nanswer_status = false\n", da1Reply},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			home.Write(".config/aw/config.toml", c.config)
			term := home.Start(c.argv...)
			shows(t, term, statusQuery+da1Query)
			term.Type(da1Reply)
			checkExit(t, term, 0)
			checkSame(t, "the input", home.Read("input"), c.wants)
		})
	}
}

func TestStatusQueryOfAnAgentWhoseInputIsFull(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start(wrapped(puppet("ask-deaf")...)...)
	term.WaitFor("ready")
	fill(t, term.PTY)
	home.Write("full", "")
	checkExit(t, term, 0)
	shows(t, term, "written")
}
