package shells

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestLoadingTwiceChangesNothing(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load(), sh.load()).start()
		s.wantSets(s.enter("make"), ran("make")...)
		s.enter(sh.load())
		s.wantSets(s.enter("make"), ran("make")...)
	})
}

func TestNeighboursKeepWorking(t *testing.T) {
	for name, order := range map[string][]string{
		"aw last": {"neighbours", "late", ""}, "aw between": {"neighbours", "", "late"}, "aw first": {"", "neighbours", "late"},
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, func(t *testing.T, sh shell) {
				var lines []string
				for _, file := range order {
					lines = append(lines, map[bool]string{true: sh.load(), false: sh.source(file)}[file == ""])
				}
				s := sh.prepare(t, lines...)
				long := s.hurry()
				s.start()
				if name == "aw first" {
					s.enter("") // A DEBUG trap that is set after loading sees our hook at the first prompt.
				}
				failed := s.enter(long + "CODE=3 make")
				s.wantSets(failed, ran("make", "aw_info="+failed.last("aw_info"), "aw_state=error")...)
				s.wantText(failed, "before:"+long+"CODE=3 make:", "after:3:", "late:", "READY3>")
				if strings.Contains(failed.text, "__aw") {
					t.Errorf("a neighbour saw our commands: %q", failed.text)
				}
			})
		})
	}
}

func TestOddOptions(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		for _, lines := range [][]string{{sh.source("odd"), sh.load("--wrap-agents")}, {sh.load("--wrap-agents"), sh.source("odd")}} {
			s := sh.prepare(t, lines...)
			long := s.hurry()
			s.programs("claude")
			s.start()
			s.wantSets(s.enter(long+"sudo -u 'a b' ./bin/make"), ran("make", "attention=1")...)
			s.wantSets(s.enter("vim"), ran("")...)
			s.wantSets(s.enter(""), "running=", "aw_state=")
			s.wantText(s.enter("claude 'a b'"), "ran:claude:a b:wrapped:")
			if strings.Contains(s.Output(), "__aw") || strings.Contains(s.Output(), "aliased") {
				t.Errorf("the hooks complained: %q", s.Output())
			}
		}
	})
}

func TestShellsOwnVariablesSurvive(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load()).start()
		s.enter("CODE=4 make >log | CODE=5 make")
		if sh.kind == "fish" {
			s.wantText(s.enter(`echo "got:$status:$pipestatus:"`), "got:5:4 5:")
			return
		}
		s.wantText(s.enter(`echo "got:$?:${PIPESTATUS[*]}${pipestatus[*]}:"`), "got:5:4 5:")
		s.enter("make last")
		s.wantText(s.enter(`echo "got:$_:"; make next; echo "then:$_:"`), "got:last:", "then:next:")
	})
}

func TestRedirectedOutputStaysClean(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load()).start()
		s.enter("exec >log")
		s.wantSets(s.enter("make"), ran("make")...)
		if log := s.Read("log"); !strings.Contains(log, "ran:make") || strings.Contains(log, "1337") {
			t.Errorf("the log is %q", log)
		}
	}, "bash", "zsh")
}

func TestFishWithItsOutputRedirected(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		s.Terminal = s.Start("sh", "-c", `exec "$0" -i >log`, sh.path)
		s.WaitForVar("aw_state", "")
		s.Type("HOLD=1 make\r")
		s.WaitForVar("running", "make")
		if log := s.Read("log"); strings.Contains(log, "SetUserVar") {
			t.Errorf("the log is %q", log)
		}
	}, "fish")
}

func TestScriptsAreLeftAlone(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t)
		s.programs("claude")
		s.Terminal = s.Start(sh.path, "-c", sh.load("--wrap-agents")+" && claude; echo end")
		s.await("end")
		if got := s.Output(); got != "ran:claude:::\r\nend\r\n" {
			t.Errorf("the output is %q", got)
		}
	})
}

func TestBadConfigStillGivesHooks(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		s.Write(".config/aw/config.toml", "[shell]\nlong_comand_s = 1\n")
		s.start().WaitFor("long_command_s")
		s.wantSets(s.enter("make"), ran("make")...)
	})
}

func TestHooksForkNothing(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		termtest.NeedLinux(t, "/proc")
		s := sh.prepare(t, sh.load("--wrap-agents")).start()
		// A child that has been waited for adds its page faults to the eleventh field.
		childFaults := func() string {
			stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.Cmd.Process.Pid))
			if err != nil {
				t.Fatal(err)
			}
			return strings.Fields(string(stat))[10]
		}
		before := childFaults()
		for _, line := range []string{"true", "A=1 builtin echo é", "false", "", "pwd"} {
			s.enter(line)
		}
		if after := childFaults(); after != before {
			t.Errorf("the children's page faults went from %s to %s", before, after)
		}
		if s.enter("make"); childFaults() == before {
			t.Error("a real fork does not show")
		}
	})
}

func TestWrappedForATmuxBeyondSSH(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		s.Env = append(s.Env, "TERM=tmux-256color")
		s.wantText(s.start().enter("make"), "\x1bPtmux;\x1b\x1b]1337;SetUserVar=", "\x1b\x1b]1337;SetUserVar=running=bWFrZQ==\a\x1b\\")
	})
}

func TestZshKeepsItsModulesWhole(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load(), "zmodload -e zsh/datetime || zmodload zsh/datetime").start()
		s.wantText(s.enter("strftime year:%Y 20000000"), "year:1970")
	}, "zsh")
}
