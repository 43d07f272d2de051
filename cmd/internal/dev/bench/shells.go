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

const commandsInRound, mostRounds = 50, 15

// shell has a file of start-up commands, a line for it that loads aw's hooks, the keys that run so many commands,
// and a line that makes its prompt count the commands.
type shell struct {
	name, rc, hooks string
	commands        func(count int) string
	countingPrompt  string
}

// typedCommands leaves the last command to the line that prints the round's mark.
func typedCommands(count int) string { return strings.Repeat("pwd -P\r", count-1) }

// fish's line editor varies by more than the hooks cost, so its round fires a command's events in a loop.
func fishEvents(count int) string {
	return fmt.Sprintf("for i in (seq %d); emit fish_preexec 'pwd -P'; emit fish_postexec 'pwd -P'; emit fish_prompt; end; ", count-1)
}

var shells = []shell{
	{"bash", ".bashrc", `eval "$(aw gen bash)"`, typedCommands, `PS1='<$((count++))>'`},
	{"zsh", ".zshrc", `eval "$(aw gen zsh)"`, typedCommands, `count=-1; precmd() { PS1="<$((++count))>"; }`},
	{"fish", ".config/fish/config.fish", "aw gen fish | source", fishEvents, `set count 0; function count_up -e fish_postexec; set count (math $count + 1); end; function fish_prompt; echo "<$count>"; end`},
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

// runCommands returns the milliseconds that the keys take to run.
func (p *pane) runCommands(keys string, round int) float64 {
	mark := endMark(round)
	start := time.Now()
	// The quotes keep the echo of the keys from being taken for the mark.
	p.press(keys + "echo '" + mark[:1] + "''" + mark[1:] + "'\r")
	p.await(mark)
	return milliseconds(time.Since(start))
}

// hooksCost is how much longer a command takes with the hooks than without.
func (b *bench) hooksCost(p peer, sh shell) float64 {
	panes := []*pane{
		b.open(p, "", "shell", sh.name, b.shellHome(sh.rc, "")),
		b.open(p, "", "shell", sh.name, b.shellHome(sh.rc, sh.hooks)),
	}
	defer closeAll(panes)
	return costOfRounds(panes, 0, func(*pane) string { return sh.commands(commandsInRound) }) / commandsInRound
}

// costOfRounds is how much longer a round takes in the second pane than in the first. The rounds' marks count from firstMark.
func costOfRounds(panes []*pane, firstMark int, keys func(*pane) string) float64 {
	const fewestRounds, period = 2, 3 * time.Second
	times := map[*pane][]float64{}
	for round, start := 0, time.Now(); round < fewestRounds || round < mostRounds && time.Since(start) < period; round++ {
		for _, pane := range inTurn(panes, round) {
			times[pane] = append(times[pane], pane.runCommands(keys(pane), firstMark+round))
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
			if r.skipped == "" && p != wrapper && p != tmux { // A shell runs outside the wrapper, and tmux has rows of its own.
				r.values[p] = b.hooksCost(p, sh)
			}
		}
		r.figure = r.values[bare]
		result = append(result, r)
	}
	return result
}
