package release

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// command is one run of aw, with what the release made of it.
type command struct {
	// Line is run by sh.
	Line string `json:"line"`
	Code int    `json:"code"`
	// Stdout is text, or a list of JSON values. It is nil for output that is meant for people.
	Stdout any `json:"stdout,omitempty"`
	// Exchanges are the messages that the command traded with a wrapper.
	Exchanges []exchange `json:"exchanges,omitempty"`
}

// isForScripts reports whether scripts can rely on what a command prints.
var isForScripts = regexp.MustCompile(`--json|^aw (wait|prompt|read|wrap|var|state|hook) `).MatchString

func (r release) commandOf(line string, result termtest.Result) command {
	c := command{Line: line, Code: result.Code}
	if isForScripts(line) {
		c.Stdout = decode(r.portable(result.Stdout))
	}
	return c
}

func (r release) wantResult(old command, result termtest.Result) {
	r.t.Helper()
	now := r.commandOf(old.Line, result)
	if now.Code != old.Code {
		r.t.Fatalf("%s exited %d, and now gives %+v", old.Line, old.Code, result)
	}
	if err := covers(old.Stdout, now.Stdout); err != nil {
		r.t.Errorf("%s: %v", old.Line, err)
	}
}

// linesWithNoAgent are what -record runs while no agent does. They read the release's rule files and its recording.
var linesWithNoAgent = []string{
	"aw", "aw --version", "aw --help", "aw nonsense", "aw list --nonsense",
	"aw rules myagent --json", "aw rules nobody",
	"aw rules claude --json | sed 's/},{.*/}]/' # The user's own rule comes first.",
	"aw replay --json turn.cast", "gzip -c turn.cast | aw replay --json --agent myagent -", "aw replay missing.cast", "aw replay myagent",
	"aw explain turn.cast --json", "aw explain turn.cast --at 1 --agent myagent --last 1", "aw explain --json", "aw explain --at 1",
	"aw list", "aw list --json", "aw get nobody", "aw read nobody", "aw focus nobody", "aw wait nobody", "aw prompt nobody hello",
	"aw wait nobody --until nonsense", "aw wait nobody --timeout nonsense",
	"aw wrap sh -c 'echo plain; exit 7'", "aw wrap no-such-program", "aw wrap",
	"aw var name", "aw var 'bad name' 1", "aw state nonsense", "aw state waiting 'not JSON'", "aw hook claude </dev/null",
	"aw install nonsense", "aw install bash </dev/null", "aw install -n bash", "aw uninstall -y", "aw tmux-hook sync",
	"aw gen wezterm | grep -q wezterm", "aw gen kitty", "aw gen tmux", "aw gen fish", "aw gen zsh --wrap-agents", "aw gen bash --no-wrap-agents",
	"aw gen claude", "aw gen gemini", "aw gen opencode", "aw gen pi", "aw gen man", "aw gen nonsense",
	"aw gen completion bash", "aw gen completion zsh", "aw gen completion fish",
	`mkdir -p broken/aw && echo = >broken/aw/config.toml && XDG_CONFIG_HOME=$PWD/broken aw doctor --json >report; code=$?
	sed 's/"checks":.*\({"name":"config","status":"fail"[^}]*}\).*/"checks":[\1]}/' report; exit $code`,
}

// This test must follow the one that records turn.cast, and Go runs files in the order of their names.
func TestCommandsWithNoAgent(t *testing.T) {
	eachRelease(t, func(r release) {
		r.useConfig()
		r.home.Write("myagent", r.read("myagent"))
		r.home.Write("turn.cast", r.read("turn.cast"))
		var commands []command
		if *recording != "" {
			for _, line := range linesWithNoAgent {
				commands = append(commands, r.commandOf(line, r.home.Run("sh", "-c", line)))
			}
			writeJSON(r, "commands.json", commands)
		}
		r.readJSON("commands.json", &commands)
		for _, old := range commands {
			r.wantResult(old, r.home.Run("sh", "-c", old.Line))
		}
	})
}

var (
	helpCommand = regexp.MustCompile(`(?m)^  (?:gen )?([a-z]+) +[^-\s]`)
	helpFlag    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w\[\]-]+=?)`)
)

// usage lists a command, its flags and all the commands under it, as the help gives them.
func (r release) usage(argv ...string) []string {
	name, help := strings.Join(argv, " "), r.output(append(argv, "--help")...)
	lines := []string{name}
	for _, flag := range helpFlag.FindAllStringSubmatch(help, -1) {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(name, " ", flag[2], " ", flag[1])))
	}
	_, commands, _ := strings.Cut(help, "\nCommands:\n")
	for _, command := range helpCommand.FindAllStringSubmatch(commands, -1) {
		lines = append(lines, r.usage(append(slices.Clone(argv), command[1])...)...)
	}
	return lines
}

func TestCommandsAndFlagsRemain(t *testing.T) {
	eachRelease(t, func(r release) {
		now := r.usage("aw")
		for old := range strings.Lines(r.stored("flags.txt", func() string { return strings.Join(now, "\n") + "\n" })) {
			if !slices.Contains(now, strings.TrimSpace(old)) {
				r.t.Errorf("this is gone: %s", old)
			}
		}
	})
}
