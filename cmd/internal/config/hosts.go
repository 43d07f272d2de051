package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hostsTable maps the name of another machine to the command that gets there.
type hostsTable map[string][]string

type badHost struct{ name, fault string }

func (b badHost) Error() string { return fmt.Sprintf("%.*q %s", maxQuoted, "hosts."+b.name, b.fault) }

func (b badHost) OptionKeys() []string { return []string{"hosts." + b.name} }

func (h hostsTable) check() error {
	taken := []string{}
	for _, name := range slices.Sorted(maps.Keys(h)) {
		command, lower := h[name], strings.ToLower(name)
		switch {
		case !isHostName(name):
			return badHost{name, "needs another name: use up to 32 letters, digits, dots, dashes and underscores"}
		case slices.Contains([]string{"tmux", "kitty", "wezterm", "zellij"}, lower):
			return badHost{name, "needs another name, since this one begins the ids of panes"}
		case slices.Contains(taken, lower):
			return badHost{name, "differs from another host only in letter case; remove one of the two"}
		case len(command) == 0 || command[0] == "" || len(command) == 1 && strings.Contains(command[0], " ") && !strings.HasPrefix(command[0], "/"):
			return badHost{name, `must be a command with each word in quotes of its own, such as ["ssh", "box"]`}
		}
		taken = append(taken, lower)
	}
	return nil
}

// isHostName uses no regexp, since the config is read at each start and compiling one for all alphabets is slow.
func isHostName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && (i == 0 || r != '.' && r != '-') {
			return false
		}
	}
	return name != "" && utf8.RuneCountInString(name) <= 32
}
