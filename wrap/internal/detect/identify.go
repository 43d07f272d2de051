package detect

import (
	"path/filepath"
	"slices"
	"strings"
)

// launcher is a program that runs its first argument that is no option.
type launcher struct {
	// verbs are words that may stand before the program.
	verbs []string
	// valued are the options that take the next argument as their value.
	valued []string
}

func launcherNamed(name string) (launcher, bool) {
	switch name {
	case "env":
		return launcher{valued: []string{"-u", "--unset", "-C", "--chdir", "-P"}}, true
	case "npx", "bunx", "pnpx":
		return launcher{valued: []string{"-p", "--package", "--registry", "--cache", "--prefix"}}, true
	case "npm", "pnpm", "yarn", "bun":
		return launcher{verbs: []string{"exec", "dlx", "x"}, valued: []string{"-p", "--package"}}, true
	case "uvx", "pipx":
		return launcher{verbs: []string{"run"}, valued: []string{"--from", "--with", "--python", "-p", "--spec"}}, true
	case "nice", "nohup", "caffeinate":
		return launcher{valued: []string{"-n", "-t"}}, true
	}
	return launcher{}, false
}

// program returns the word of a command line that names what really runs.
func program(argv []string) string {
	for len(argv) > 0 {
		through, isLauncher := launcherNamed(filepath.Base(argv[0]))
		if !isLauncher {
			return argv[0]
		}
		rest := through.skipOwnArguments(argv[1:])
		if len(rest) == 0 {
			return argv[0]
		}
		argv = rest
	}
	return ""
}

func (l launcher) skipOwnArguments(args []string) []string {
	for len(args) > 0 {
		switch arg := args[0]; {
		case slices.Contains(l.valued, arg):
			args = args[min(2, len(args)):]
		case strings.HasPrefix(arg, "-"), strings.Contains(arg, "="), slices.Contains(l.verbs, arg):
			args = args[1:]
		default:
			return args
		}
	}
	return nil
}

// Identify names the agent that a command line runs: by its rules if it has any, else by its executable.
func (c *Catalog) Identify(argv []string) string {
	word := program(argv)
	if version := strings.LastIndexByte(word, '@'); version > 0 && !strings.Contains(word[version:], "/") {
		word = word[:version]
	}
	executable := filepath.Base(word)
	bare := strings.ToLower(executable)
	for _, suffix := range []string{".exe", ".js"} {
		bare = strings.TrimSuffix(bare, suffix)
	}
	for _, agent := range c.Identities() {
		if slices.Contains(agent.Packages, word) || slices.Contains(agent.Commands, bare) || slices.Contains(agent.Commands, executable) {
			return agent.Name
		}
	}
	return executable
}
