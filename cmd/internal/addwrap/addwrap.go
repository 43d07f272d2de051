// Package addwrap puts `aw wrap` into a user's own alias or function, at each place where it starts an agent.
// It changes a definition only where it is sure of its meaning.
package addwrap

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Definition is an alias or a function that has an agent's name, as its shell prints it.
type Definition struct {
	// Shell is bash, zsh or fish.
	Shell   string
	IsAlias bool
	Agent   string
	Text    string
}

// Rewrite returns the text that the definition should have. It reports false if the definition may start the agent
// in a way that will not run under aw wrap; the text is then unchanged.
func (d Definition) Rewrite() (text string, ok bool) {
	commands, understood := simpleCommands(d.Text, d.Shell == "fish")
	aw, found := d.awCommand()
	text, ok = d.Text, matches(`\baw wrap\b`, d.Text)
	if understood && found && !d.readsItsOwnPath() {
		for _, command := range slices.Backward(commands) {
			program, launched := programOf(command)
			switch {
			case !d.isAgent(program):
			case launched:
				text, ok = text[:program[0].start]+aw+" wrap "+text[program[0].start:], true
			case unquote(program[0].text) != d.Agent:
				text, ok = text[:program[0].start]+"command "+aw+" wrap "+text[program[0].start:], true
			case d.IsAlias:
				ok = true // The plain name leads to the function of that name.
			}
		}
	}
	return text, ok || !d.mayStartAgent()
}

// matches compiles its pattern on each call, so that aw's other commands don't pay for it when they start.
func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// awCommand is the word that starts aw. A definition that changes the PATH needs aw's full path.
func (d Definition) awCommand() (word string, found bool) {
	if !matches(`\b(PATH|path)\b`, d.Text) {
		return "aw", true
	}
	word, err := exec.LookPath("aw")
	return word, err == nil && matches(`^/[\w/.+@-]+$`, word)
}

// readsItsOwnPath reports whether a function asks which file it came from. Defining it again would change the answer.
func (d Definition) readsItsOwnPath() bool {
	return matches(`BASH_SOURCE|funcsourcetrace|functions_source|%x|\bstatus +(-f|\S*(filename|dirname|basename))`, d.Text)
}

// mayStartAgent is false for a definition that only happens to have an agent's name, such as a function pi.
func (d Definition) mayStartAgent() bool {
	body := d.Text
	if !d.IsAlias && d.Shell != "zsh" {
		_, body, _ = strings.Cut(body, "\n") // The first line is the function's header.
	}
	_, err := exec.LookPath(d.Agent)
	return err == nil || matches(`\b`+regexp.QuoteMeta(d.Agent)+`\b`, body)
}

// programOf skips the assignments and launchers in front of a command, and reports whether there was a launcher.
func programOf(command []word) (program []word, launched bool) {
	inEnv := false
	for len(command) > 0 {
		switch text := command[0].text; {
		case matches(`^[A-Za-z_]\w*\+?=`, text) && (inEnv || !launched):
		case inEnv && text == "-u" && len(command) > 1:
			command = command[1:]
		case text == "env" || text == "/usr/bin/env":
			launched, inEnv = true, true
		case !inEnv && (text == "command" || text == "exec"):
			launched = true
		default:
			return command, launched
		}
		command = command[1:]
	}
	return nil, launched
}

// isAgent reports whether a program and its arguments run the agent, by its name or by a path.
func (d Definition) isAgent(program []word) bool {
	if len(program) == 0 {
		return false
	}
	name := unquote(program[0].text)
	if name == d.Agent || d.Shell == "zsh" && program[0].text == "="+d.Agent {
		return true
	}
	if !strings.HasSuffix(name, "/"+d.Agent) || strings.ContainsAny(name, "<>=") {
		return false
	}
	// A path with no arguments can be a folder, which the shell then changes to.
	return len(program) > 1 || isFile(name)
}

func isFile(name string) bool {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = "$HOME/" + rest
	}
	name = os.ExpandEnv(name)
	info, err := os.Stat(name)
	return path.IsAbs(name) && err == nil && !info.IsDir()
}

func unquote(text string) string { return strings.NewReplacer(`"`, "", `'`, "", `\`, "").Replace(text) }
