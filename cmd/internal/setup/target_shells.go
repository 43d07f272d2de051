package setup

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const (
	wrapFlag   = " --wrap-agents"
	noWrapFlag = " --no-wrap-agents"
)

func (m *Machine) shell(name string, wrapAgents *bool) target {
	var rc, format string
	// One of zsh and bash often reads the other's file, so each line checks who is reading.
	switch name {
	case "fish":
		rc, format = m.inConfigHome("fish", "config.fish"), "if status is-interactive; and command -q aw; aw gen fish%s | source; end"
	case "zsh":
		rc, format = filepath.Join(m.zshDir(), ".zshrc"), `if [ -n "${ZSH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen zsh%s)"; fi`
	default:
		rc, format = m.inHome(".bashrc"), `if [ -n "${BASH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen bash%s)"; fi`
	}
	hooks := block{target: name, byHand: `\baw gen ` + name + `\b`, fearsCR: true, line: func(current string) string {
		return fmt.Sprintf(format, m.shellFlag(wrapAgents, current))
	}}
	if wrapAgents != nil && *wrapAgents {
		hooks.byHand += `.*` + wrapFlag
	}
	steps := []step{{path: rc, edit: hooks}}
	t := target{found: has(name, rc), steps: steps, everywhere: steps, next: "Open a new " + name + "."}
	if name == "bash" && m.loginSkipsBashrc() {
		t.next += " A login shell, as tmux and macOS start, reads ~/.bashrc only if its profile has: . ~/.bashrc"
	}
	return t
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
	if dir == m.home && hasLine(peek(m.inHome(".zshenv")), "#", `\bZDOTDIR=`) {
		out := Probe("zsh", "-c", `print -rn -- $'\n'$ZDOTDIR`)
		if moved := out[strings.LastIndexByte(out, '\n')+1:]; filepath.IsAbs(moved) {
			return moved
		}
	}
	return dir
}

func (m *Machine) loginSkipsBashrc() bool {
	profile := firstExisting(m.inHome(".bash_profile"), m.inHome(".bash_login"), m.inHome(".profile"))
	return (exists(profile) || runtime.GOOS == "darwin") && !hasLine(peek(profile), "#", `bashrc`)
}
