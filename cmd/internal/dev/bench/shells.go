package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const commandsInRound = 50

// shell has a file of start-up commands, a line for it that loads aw's hooks, and the keys of one round.
type shell struct{ name, rc, hooks, round string }

func typedCommands() string { return strings.Repeat("pwd -P\r", commandsInRound-1) }

// fish's line editor varies by more than the hooks cost, so its round fires a command's events in a loop.
func fishEvents() string {
	return fmt.Sprintf("for i in (seq %d); emit fish_preexec 'pwd -P'; emit fish_postexec 'pwd -P'; emit fish_prompt; end; ", commandsInRound-1)
}

var shells = []shell{
	{"bash", ".bashrc", `eval "$(aw gen bash)"`, typedCommands()},
	{"zsh", ".zshrc", `eval "$(aw gen zsh)"`, typedCommands()},
	{"fish", ".config/fish/config.fish", "aw gen fish | source", fishEvents()},
}

// playShell becomes an interactive shell with a home of its own.
func playShell(args []string) {
	name, home := args[0], args[1]
	ready()
	for variable, value := range map[string]string{"HOME": home, "fish_features": "no-query-term", "skip_global_compinit": "1"} {
		check(os.Setenv(variable, value))
	}
	check(syscall.Exec(must(exec.LookPath(name)), []string{name, "-i"}, os.Environ()))
}

func (b *bench) shellHome(rc, text string) string {
	home := must(os.MkdirTemp(b.dir, "home"))
	// Without these folders, fish starts to index every man page.
	for _, dir := range []string{filepath.Dir(rc), ".local/share/fish/generated_completions", ".cache/fish/generated_completions"} {
		check(os.MkdirAll(filepath.Join(home, dir), 0o700))
	}
	check(os.WriteFile(filepath.Join(home, rc), []byte(text+"\n"), 0o600))
	return home
}

// runCommands returns the milliseconds that one command takes, from prompt to prompt.
func (p *pane) runCommands(keys string, round int) float64 {
	mark := endMark(round)
	start := time.Now()
	// The quotes keep the echo of the keys from being taken for the mark.
	p.press(keys + "echo '" + mark[:1] + "''" + mark[1:] + "'\r")
	p.await(mark)
	return milliseconds(time.Since(start)) / commandsInRound
}

// hooksCost is how much longer a command takes with the hooks than without.
func (b *bench) hooksCost(p peer, sh shell) float64 {
	const fewestRounds, mostRounds, period = 2, 15, 3 * time.Second
	panes := []*pane{
		b.open(p, "", "shell", sh.name, b.shellHome(sh.rc, "")),
		b.open(p, "", "shell", sh.name, b.shellHome(sh.rc, sh.hooks)),
	}
	defer closeAll(panes)
	times := map[*pane][]float64{}
	for round, start := 0, time.Now(); round < fewestRounds || round < mostRounds && time.Since(start) < period; round++ {
		for _, pane := range inTurn(panes, round) {
			times[pane] = append(times[pane], pane.runCommands(sh.round, round))
		}
	}
	// A difference of medians would be mostly noise; nothing makes a round faster than it can be.
	return slices.Min(times[panes[1]]) - slices.Min(times[panes[0]])
}

func shellHooks(b *bench) (result []row) {
	for _, sh := range shells {
		r := row{what: sh.name + "'s hooks, a command", values: map[peer]float64{}, unit: "ms", figureUnit: " ms", limit: 0.5}
		if !installed(sh.name) {
			r.skipped = "needs " + sh.name
		}
		for _, p := range b.peers {
			if r.skipped == "" && p != wrapper { // a shell runs outside the wrapper
				r.values[p] = b.hooksCost(p, sh)
			}
		}
		r.figure = r.values[bare]
		result = append(result, r)
	}
	return result
}
