package setup_test

import (
	"os"
	"path/filepath"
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
					wantAll(t, faults(t, home), "also a shell script")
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
