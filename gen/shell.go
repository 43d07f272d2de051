package gen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"aw/emit"
	"aw/shells"
)

// Shell returns the hooks for fish, zsh or bash.
func Shell(name string, opts ShellOptions) (string, error) {
	if !slices.Contains([]string{"fish", "zsh", "bash"}, name) {
		return "", fmt.Errorf("there are no hooks for %q; use fish, zsh or bash", name)
	}
	if err := opts.Check(); err != nil {
		return "", err
	}
	// Rule files name the agents, and a name becomes a function's: it must be a plain word.
	plain := regexp.MustCompile(`^[A-Za-z0-9][\w.-]*$`)
	opts.Agents = slices.DeleteFunc(slices.Clone(opts.Agents), func(agent string) bool { return !plain.MatchString(agent) })
	var wrapped []string
	if opts.WrapAgents {
		wrapped = opts.Agents
	}
	return render(shells.FS, name+"/main.tmpl", map[string]any{
		"LongCommandS": opts.LongCommandS,
		"Lists":        opts.programLists(),
		"Wrapped":      wrapped,
		"AddWrap":      addWrapScript(wrapped),
	}, template.FuncMap{"shellQuote": emit.Quote, "fishQuote": fishQuote})
}

// addWrapScript is a script for sed -E that puts `aw wrap` into a user's alias or function, where it
// starts an agent in a way that passes our function by: with command, env or exec, or by a path.
func addWrapScript(agents []string) string {
	const (
		start      = `(^|[;&|])[[:space:]]*`
		assignment = `[A-Za-z_][A-Za-z0-9_]*=[^ ]* +`
		launcher   = `(command|env|exec) +`
	)
	names := "(" + strings.ReplaceAll(strings.Join(agents, "|"), ".", `\.`) + `)["']?([ ;]|$)`
	byName := fmt.Sprintf(`s#(%s(%s)*%s(%[2]s)*)(%[4]s)#\1aw wrap \6#`, start, assignment, launcher, names)
	byPath := fmt.Sprintf(`s#(%s(%s|%s)*)([^ =;&|]*/%s)#\1aw wrap \5#`, start, assignment, launcher, names)
	return byName + ";" + byPath
}
