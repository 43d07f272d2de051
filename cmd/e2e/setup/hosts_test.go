package setup_test

import (
	"os"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

var shellFiles = map[string]string{"fish": ".config/fish/config.fish", "zsh": ".zshrc", "bash": ".bashrc"}

// startShell keeps fish 4 from waiting for the terminal's replies.
func startShell(t *testing.T, home *termtest.Home, shell string) *termtest.Terminal {
	t.Helper()
	home.Env = append(home.Env, "fish_features=no-query-term")
	return home.Start(termtest.Need(t, shell), "-i")
}

func TestRealShellsLoadWhatWasInstalled(t *testing.T) {
	t.Parallel()
	for shell, rc := range shellFiles {
		for form, text := range map[string]string{"unended": "# mine", "CRLF": "# mine\r\n#\r\n"} {
			t.Run(shell+"/"+form, func(t *testing.T) {
				home := termtest.NewHome(t)
				home.Write(rc, text)
				fakeProgram(home, "claude", "the agent")
				// The install is made by a binary that then moves.
				binary, err := os.ReadFile(termtest.AW())
				check(t, err)
				check(t, os.Chmod(home.Write("old/aw", string(binary)), 0o755))
				wantAll(t, home.Run(home.Path("old/aw"), "install", "--yes", "--wrap-agents", shell).Stdout, "Wrote")
				check(t, os.Rename(home.Path("old/aw"), home.Path("bin/aw")))
				home.Env = append(home.Env, "PATH="+home.Path("bin")+":"+os.Getenv("PATH"))

				term := startShell(t, home, shell)
				term.Type("claude; echo ended-$HOME\r")
				term.WaitFor("ended-/")
				wantAll(t, term.Output(), "the agent", "SetUserVar=aw_state")
				wantNone(t, term.Output(), "not found", "Unknown command", "error")
				term.Type("cat\r")
				term.WaitForVar("running", "cat")
			})
		}
	}
}

func TestABadConfigKeepsNeitherAShellNorAnAgentFromStarting(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"[shell]\nlong_comand_s = 1\n", "[wrap\n"} {
		home := termtest.NewHome(t)
		home.Write(configFile, text)
		aw(t, home, 0, "install --yes bash")
		term := startShell(t, home, "bash")
		term.WaitFor("config.toml:")
		term.Type("aw wrap sh -c 'exit 7'; echo code $?\r")
		term.WaitFor("code 7")
		term.Type("cat\r")
		term.WaitForVar("running", "cat")
	}
}

func TestInstalledLinesAreSilentWhereAwIsAbsent(t *testing.T) {
	t.Parallel()
	for shell, rc := range shellFiles {
		t.Run(shell, func(t *testing.T) {
			program, home := termtest.Need(t, shell), bareHome(t)
			aw(t, home, 0, "install --yes "+shell)
			home.Env = append(home.Env, "PATH=/nowhere")
			args := map[string][]string{"fish": {"--no-config", "-i"}, "zsh": {"-f"}, "bash": {"--norc"}}[shell]
			result := home.Run(append(append([]string{program}, args...), "-c", "source "+home.Path(rc))...)
			if result != (termtest.Result{}) {
				t.Errorf("got %+v", result)
			}
		})
	}
}

func TestZshIgnoresTheLineInABashrcThatItReads(t *testing.T) {
	t.Parallel()
	zsh, home := termtest.Need(t, "zsh"), bareHome(t)
	aw(t, home, 0, "install --yes bash")
	fakeProgram(home, "aw", "echo loaded")
	home.Env = append(home.Env, "PATH="+home.Path("bin"))
	if result := home.Run(zsh, "-fc", "source .bashrc"); result != (termtest.Result{}) {
		t.Errorf("got %+v", result)
	}
}

func TestZshenvCanMoveTheZshrc(t *testing.T) {
	t.Parallel()
	termtest.Need(t, "zsh")
	home := termtest.NewHome(t)
	home.Write(".zshenv", "echo hello\nZDOTDIR=$HOME/.config/zsh\n")
	aw(t, home, 0, "install --yes zsh")
	wantAll(t, home.Read(".config/zsh/.zshrc"), "aw gen zsh")
}
