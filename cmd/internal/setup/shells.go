package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"aw/cmd/internal/config"
	"aw/gen"
	"aw/wrap"
)

const (
	wrapFlag   = " --wrap-agents"
	noWrapFlag = " --no-wrap-agents"
)

type shell struct {
	name string
	// startupFile is the file that each interactive shell reads.
	startupFile func(*Machine) string
	// line loads the hooks. Its %s stands for the flags of aw gen.
	line string
	// examine, if set, looks for faults that only this shell can have.
	examine func(*Machine) []Finding
}

// shells is the table of shells. One of zsh and bash often reads the other's file, so their lines check who is reading.
func shells() []shell {
	return []shell{{
		name:        "fish",
		startupFile: func(m *Machine) string { return m.inConfigHome("fish", "config.fish") },
		line:        "if status is-interactive; and command -q aw; aw gen fish%s | source; end",
	}, {
		name:        "zsh",
		startupFile: func(m *Machine) string { return filepath.Join(m.zshDir(), ".zshrc") },
		line:        `if [ -n "${ZSH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen zsh%s)"; fi`,
	}, {
		name:        "bash",
		startupFile: func(m *Machine) string { return m.inHome(".bashrc") },
		line:        `if [ -n "${BASH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen bash%s)"; fi`,
		examine:     examineLoginBash,
	}}
}

func (s shell) target() Target {
	return Target{
		Name: s.name, IsShell: true,
		Summary: "Print the hooks for " + s.name + ".",
		Help: `The hooks name the running command on its tab, and light the tab when a long one ends.

Examples, each for the end of its shell's start-up file:

	aw gen fish | source
	eval "$(aw gen zsh)"
	eval "$(aw gen bash --wrap-agents)"`,
		Gen: printing(func(cfg config.Config) (string, error) {
			cfg.Shell.Agents = wrap.Executables(cfg.Wrap)
			return gen.Shell(s.name, cfg.Shell)
		}),
		without: "its commands show nothing",
		next:    "Open a new %s.",
		locate:  s.locate,
		examine: func(m *Machine, _ Situation) []Finding {
			if s.examine == nil {
				return nil
			}
			return s.examine(m)
		},
	}
}

func (s shell) locate(m *Machine, choices Choices) layout {
	load := block{target: s.name, byHand: `\baw gen ` + s.name + `\b`, rejectsCR: true, body: func(current string) string {
		return fmt.Sprintf(s.line, m.shellFlag(choices.WrapAgents, current))
	}}
	if choices.WrapAgents != nil && *choices.WrapAgents {
		load.byHand += `.*` + wrapFlag
	}
	steps := []step{{path: s.startupFile(m), edit: load}}
	return layout{found: hasProgram(s.name, steps[0].path), steps: steps, everywhere: steps}
}

// shellFlag keeps the flag of the current block unless the user has chosen anew.
func (m *Machine) shellFlag(wrapAgents *bool, current string) string {
	switch {
	case wrapAgents == nil:
		return regexp.MustCompile(wrapFlag + "|" + noWrapFlag).FindString(current)
	case *wrapAgents:
		return wrapFlag
	case m.config.Shell.WrapAgents:
		return noWrapFlag
	}
	return ""
}

// zshDir asks zsh when ~/.zshenv moves its files, since that need not export ZDOTDIR.
func (m *Machine) zshDir() string {
	dir := m.dir("ZDOTDIR", m.home)
	if dir == m.home && hasLine(textOf(m.inHome(".zshenv")), "#", `\bZDOTDIR=`) {
		out := probeOnce("zsh", "-c", `print -rn -- $'\n'$ZDOTDIR`)
		if moved := out[strings.LastIndexByte(out, '\n')+1:]; filepath.IsAbs(moved) {
			return moved
		}
	}
	return dir
}

// examineLoginBash concerns only those whose login shell is bash. Every Mac has a bash, and few use it.
func examineLoginBash(m *Machine) []Finding {
	if filepath.Base(os.Getenv("SHELL")) != "bash" {
		return nil
	}
	profile := firstExisting(m.inHome(".bash_profile"), m.inHome(".bash_login"), m.inHome(".profile"))
	if hasLine(textOf(profile), "#", `bashrc|\baw gen bash\b`) || !exists(profile) && runtime.GOOS != "darwin" {
		return nil
	}
	return []Finding{warning("a login bash, which tmux and the terminals of macOS start, does not read ~/.bashrc",
		"add this line to "+m.short(profile)+": . ~/.bashrc")}
}
