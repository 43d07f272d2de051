package gen

import (
	"fmt"
	"regexp"
	"slices"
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
	}, template.FuncMap{"shellQuote": emit.Quote, "fishQuote": fishQuote})
}
