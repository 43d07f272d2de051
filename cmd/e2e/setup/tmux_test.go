package setup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestARealTmuxLoadsWhatWasInstalled(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		for _, text := range []string{"set -g @mine 1", "set -g @mine 1 #\r\n"} {
			home := termtest.NewHome(t)
			home.Write(".tmux.conf", text)
			aw(t, home, 0, "install --yes tmux")
			tmux := home.StartTmux(program, home.Read(".tmux.conf"))
			client, pane := tmux.Attach("main"), tmux.NewWindow()
			tmux.Shell(pane, "aw var aw_state waiting")
			client.WaitFor("◆")
			tmux.Shell(pane, "PATH="+filepath.Dir(program)+":$PATH aw doctor >"+home.Path("report"))
			wantAll(t, home.Read("report"), "set up and current in ~/.tmux.conf")
		}
	})
}

func TestTmuxIsSilentWhereAwIsAbsent(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := bareHome(t)
		aw(t, home, 0, "install --yes tmux")
		home.Env = append(home.Env, "PATH=/usr/bin:/bin")
		tmux := home.StartTmux(program, "")
		if out := tmux.Do("source-file", home.Path(".tmux.conf")); out != "" || tmux.Format("main", "#{pane_in_mode}") != "0" {
			t.Errorf("tmux shows a message: %q", out)
		}
	})
}

// tmuxAtHome starts a server on the home's ~/.tmux.conf, and makes the home's commands run as in one of its panes.
func tmuxAtHome(home *termtest.Home, program string) *termtest.Tmux {
	tmux := home.StartTmux(program, home.Read(".tmux.conf"))
	home.Env = append(home.Env, fmt.Sprintf("TMUX=%s,%d,0", tmux.Socket, tmux.PID))
	return tmux
}

func TestARunningTmuxTakesTheGlueAndEachChangeOfOptions(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		tmux := tmuxAtHome(home, program)
		client, pane := tmux.Attach("main"), tmux.NewWindow()
		wantAll(t, aw(t, home, 0, "install --yes tmux"), "has loaded the new glue")
		tmux.Shell(pane, "aw var aw_state waiting")
		client.WaitFor("◆")

		home.Write(configFile, "glyphs.waiting = 'W!'\nkeys.jump = 'ctrl+alt+j'\n")
		wantAll(t, faults(t, home), "has not loaded today's glue and options -> run: aw install tmux")
		wantAll(t, aw(t, home, 0, "install --yes tmux"), "up to date", "has loaded the new glue")
		client.WaitFor("W!")
		wantAll(t, tmux.Do("list-keys"), "-j ")
		wantAll(t, aw(t, home, 0, "doctor"), "has loaded today's glue and bound its keys")
		wantNone(t, aw(t, home, 0, "install --yes tmux"), "has loaded")
	})
}

func TestUninstallTakesTheGlueOutOfARunningTmux(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		home.Write(".tmux.conf", "set -g window-status-format '#[bg=red] #I '\nbind a new-window\nset-hook -g window-pane-changed 'display hi'\n")
		tmux := tmuxAtHome(home, program)
		settings := func() string {
			// The private keys, and the -b that guards prompts against them, belong to the terminal's tab, and come with the first agent whether tmux has glue or not.
			keys := regexp.MustCompile(`(?m)^.* (M-)?User[89]\d\d .*\n?`).ReplaceAllString(tmux.Do("list-keys"), "")
			keys = regexp.MustCompile(`(confirm-before|command-prompt -1) ?-?b`).ReplaceAllString(keys, "$1")
			return strings.Join(strings.Fields(keys), " ") + tmux.Format("main", "#{window-status-format}|#{window-status-current-format}|#{window-pane-changed[0]}")
		}
		before := settings()
		aw(t, home, 0, "install --yes tmux")
		if settings() == before {
			t.Fatal("install has changed nothing")
		}
		wantAll(t, aw(t, home, 0, "uninstall --yes tmux"), "no longer has aw's glyphs and keys")
		tmux.Shell(tmux.NewWindow(), "aw var aw_state waiting")
		if after := settings(); after != before {
			t.Errorf("tmux had\n%s\nand now has\n%s", before, after)
		}
		wantNone(t, tmux.Do("show-hooks", "-g"), "[1338]")
		wantAll(t, aw(t, home, 0, "install --yes tmux"), "has loaded the new glue")
	})
}

func TestAThemeBelowTheBlockGetsTheGlyphAtTheStart(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		aw(t, home, 0, "install --yes tmux")
		tmux := home.StartTmux(program, home.Read(".tmux.conf")+"set -g window-status-format theme\n")
		tmux.WaitForFormat("main", "#{window-status-format}", "#{E:@aw_tab}theme")
	})
}

// The tmux that aw finds on the PATH plays a theme that sets the format just before aw writes it.
func TestAThemeThatLoadsAtTheSameMomentIsNotUndone(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := termtest.NewHome(t)
		tmux := home.StartTmux(program, aw(t, home, 0, "gen tmux"))
		tmux.WaitForFormat("main", "#{m:*@aw_tab*,#{window-status-format}}", "1")
		tmux.Do("set-window-option", "-g", "window-status-format", "plain")
		theme := strings.Join(tmux.Argv("set-window-option", "-g", "window-status-format", "theme"), " ")
		shim := home.Write("shim/tmux", fmt.Sprintf("#!/bin/sh\ncase $* in *source-file*) %s;; esac\nexec %s \"$@\"\n", theme, program))
		check(t, os.Chmod(shim, 0o755))
		home.Env = append(home.Env, "PATH="+filepath.Dir(shim)+":"+filepath.Dir(termtest.AW()), "TMUX="+tmux.Socket)
		aw(t, home, 0, "tmux-hook formats")
		wantAll(t, tmux.Do("show-options", "-gv", "window-status-format"), "theme")
	})
}

func TestDoctorSeesWhatARunningTmuxLacks(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		for config, want := range map[string]string{
			"bind -n C-M-y new-window\nbind y new-window":                  "has no jump key",
			"bind -n C-M-a new-window":                                     "its only deck key is the prefix and a",
			"set -g @off off\nset -gF status '#{@off}'":                    "status off hides",
			"set-hook -g session-created 'set status-format[0] mine'":      "a status-format of its own",
			"set-hook -g session-created 'setw window-status-format mine'": "no glyph in its window-status-format",
			"set -g status-format[0] '#{W:#I }'":                           "a status-format of its own",
		} {
			home := termtest.NewHome(t)
			home.Write(".tmux.conf", config+"\n")
			aw(t, home, 0, "install --yes tmux")
			tmuxAtHome(home, program)
			out := home.Run("aw", "doctor").Stdout
			wantAll(t, out, want)
			wantNone(t, out, "bound its keys")
		}
	})
}

func TestDoctorBelievesATmuxThatLoadsTheGlueFromElsewhere(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write(".tmux.conf", "source-file "+home.Write("glue.conf", aw(t, home, 0, "gen tmux")))
	tmuxAtHome(home, termtest.Need(t, "tmux"))
	out := aw(t, home, 0, "doctor")
	wantAll(t, out, "the glue is running, but ~/.tmux.conf does not load it", "bound its keys")
	wantNone(t, out, "its status line shows nothing")
}

func TestInstallReachesOnlyTheServersThatReadTheUsersConfig(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home, other := termtest.NewHome(t), termtest.NewHome(t)
		home.Write(".tmux.conf", "")
		for name, flags := range map[string][]string{"usual": nil, "tool": {"-f", home.Write("tool.conf", "")}} {
			home.Run(slices.Concat([]string{program, "-L", name}, flags, []string{"new-session", "-d", "sh"})...)
			t.Cleanup(func() { home.Run(program, "-L", name, "kill-server") })
		}
		others := other.StartTmux(program, "")
		home.Env = append(home.Env, "PATH="+filepath.Dir(termtest.AW())+":"+filepath.Dir(program), fmt.Sprintf("TMUX=%s,%d,0", others.Socket, others.PID))
		home.Run("aw", "install", "--yes", "tmux")
		digest := func(server ...string) string {
			return strings.TrimSpace(home.Run(slices.Concat([]string{program}, server, []string{"display", "-p", "#{@aw_digest}"})...).Stdout)
		}
		if usual, tool, foreign := digest("-L", "usual"), digest("-L", "tool"), digest("-S", others.Socket); usual == "" || tool+foreign != "" {
			t.Errorf("the glue is %q in the usual server, %q in a tool's and %q in that of another home", usual, tool, foreign)
		}
	})
}

// A terminal that the macOS Dock starts has only the system's folders on its PATH.
func TestTmuxFindsAwWithABarePath(t *testing.T) {
	termtest.EachTmux(t, func(t *testing.T, program string) {
		home := bareHome(t)
		aw(t, home, 0, "install --yes tmux")
		check(t, os.MkdirAll(home.Path(".local/bin"), 0o755))
		check(t, os.Symlink(termtest.AW(), home.Path(".local/bin/aw")))
		check(t, os.Symlink(program, home.Path(".local/bin/tmux")))
		tmux := home.StartTmux(program, "set-environment -g PATH /nowhere\n"+home.Read(".tmux.conf"))
		wantAll(t, tmux.Do("show-options", "-gv", "window-status-format"), "@aw_")
	})
}

// scriptConfigs have comments that a shell runs, each picked out in another way. The script prints "painted".
var scriptConfigs = map[string]struct{ pickScript, text string }{
	"here-document": {"cut -c3- ~/.tmux.conf", "# : <<'END'\nset -g mouse on\nRUN\n\n# END\n# paint() { echo painted; }\n# \"$@\"\n"},
	"early exit":    {"cut -c3- ~/.tmux.conf", "# echo painted; exit\nRUN"},
	"all comments":  {`sed -n "s/^#//p" ~/.tmux.conf`, "RUN\nset -g status-left \\\n  mine\n# echo painted\n"},
	"to the end":    {`sed -n "/^# echo/,999p" ~/.tmux.conf | cut -c3-`, "RUN\n%if 0\nset -g mouse on\n%endif\n# echo painted\n"},
}

func TestATmuxConfigThatHoldsAProgramInAnotherLanguageStillRuns(t *testing.T) {
	t.Parallel()
	home, run := termtest.NewHome(t), `sed -n "s/^# //p" ~/.tmux.conf | awk -f /dev/stdin`
	home.Write(".tmux.conf", "run-shell '"+run+"'\n# BEGIN { print \"painted\" }\n")
	aw(t, home, 0, "install --yes tmux")
	if result := home.Run("sh", "-c", run); result != (termtest.Result{Stdout: "painted\n"}) {
		t.Errorf("the program gives %+v in:\n%s", result, home.Read(".tmux.conf"))
	}
}

func TestATmuxConfigThatIsAScriptStillRuns(t *testing.T) {
	t.Parallel()
	program := termtest.Need(t, "tmux")
	for name, config := range scriptConfigs {
		t.Run(name, func(t *testing.T) {
			home, run := termtest.NewHome(t), config.pickScript+" | sh -s paint"
			text := strings.Replace(config.text, "RUN", "run-shell '"+run+" >/dev/null'", 1)
			// The first release put a block at the end of any config.
			const released = "\n# >>> aw tmux >>>\nrun-shell 'aw gen tmux | tmux source-file -'\n# <<< aw tmux <<<\n"
			for _, start := range []string{text, text + released} {
				home.Write(".tmux.conf", start)
				if start != text {
					wantAll(t, aw(t, home, 0, "doctor"), "also a script")
				}
				aw(t, home, 0, "install --yes tmux")
				if result := home.Run("sh", "-c", run); result != (termtest.Result{Stdout: "painted\n"}) {
					t.Errorf("the script gives %+v in:\n%s", result, home.Read(".tmux.conf"))
				}
				wantNone(t, faults(t, home), "tmux")
				wantAll(t, home.StartTmux(program, home.Read(".tmux.conf")).Do("show-options", "-gv", "window-status-format"), "@aw_")
				aw(t, home, 0, "uninstall --yes")
				if got := home.Read(".tmux.conf"); got != text {
					t.Errorf("uninstall left %q", got)
				}
			}
		})
	}
}
