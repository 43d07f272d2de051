package spawn

import (
	"os"
	"slices"
	"strings"

	"aw/emit"
)

// paneVariables begin the names that describe a pane and its terminal. A new pane keeps its own.
var paneVariables = []string{
	"TERM=", "TERM_", "TERMINFO=", "COLORTERM=", "COLUMNS=", "LINES=", "WINDOWID=", "GPG_TTY=", "SSH_TTY=",
	"TMUX=", "TMUX_PANE=", "ZELLIJ=", "ZELLIJ_PANE_ID=", "ZELLIJ_SESSION_NAME=", "KITTY_", "WEZTERM_",
}

// agentVariables are those that show a process to be run by an agent.
var agentVariables = []string{"AW_SOCKET=", "AI_AGENT=", "CLAUDECODE=", "CODEX_THREAD_ID=", "GEMINI_CLI=", "OPENCODE="}

// usualFolders are where agents and aw install themselves. A terminal from the Dock, or an ssh with no shell, lacks them.
const usualFolders = "~/.local/bin:~/bin:~/go/bin:/opt/homebrew/bin:/usr/local/bin"

func isAmong(starts []string) func(string) bool {
	return func(setting string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(setting, start) })
	}
}

// usersEnvironment is this process's own, unless an agent runs it. What an agent gives its tools would harm another agent:
// it switches off colours, git's settings or the saving of transcripts. So then it is the one that the agent was started with.
func usersEnvironment() []string {
	if !slices.ContainsFunc(os.Environ(), isAmong(agentVariables)) {
		return os.Environ()
	}
	for p := range emit.Ancestry(os.Getppid()) {
		env := p.Environment()
		if p.Terminal != 0 && slices.ContainsFunc(env, isAmong([]string{"PATH="})) && !slices.ContainsFunc(env, isAmong(agentVariables)) {
			return env
		}
	}
	return nil
}

// adopt replaces this process's variables, but for those of its pane. With none, it only adds the usual folders to the PATH.
func adopt(environment []string) {
	if len(environment) == 0 {
		home, _ := os.UserHomeDir()
		_ = os.Setenv("PATH", os.Getenv("PATH")+":"+strings.ReplaceAll(usualFolders, "~", home))
		return
	}
	isOfPane := isAmong(paneVariables)
	own := slices.DeleteFunc(os.Environ(), func(setting string) bool { return !isOfPane(setting) })
	os.Clearenv()
	for _, setting := range append(slices.DeleteFunc(environment, isOfPane), own...) {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value) // It fails only for an empty name.
	}
}
