package tmux

import (
	"regexp"
	"strings"
)

// listedKey is a line of list-keys. Its fields are quoted as in a command.
type listedKey struct {
	table, key, command string
	repeats             bool
}

func parseKeys(listing string) (keys []listedKey) {
	for _, m := range regexp.MustCompile(`(?m)^bind-key +(-r +)?-T +(\S+) +(\S+) +(.+)$`).FindAllStringSubmatch(listing, -1) {
		keys = append(keys, listedKey{m[2], m[3], m[4], m[1] != ""})
	}
	return keys
}

// rebind gives a key another command, and keeps all else about it.
func (s *Server) rebind(commands *script, k listedKey, command string) {
	commands.WriteString("bind-key")
	if note := s.noteOf(k); note != "" {
		commands.WriteString(" -N " + Quote(note))
	}
	if k.repeats {
		commands.WriteString(" -r")
	}
	commands.WriteString(" -T " + k.table + " " + k.key + " " + command + "\n")
}

// noteOf returns what the list of keys says about a key, which binding it again would drop.
func (s *Server) noteOf(k listedKey) string {
	notes, _ := s.Run("list-keys", "-N", "-P", "", "-T", k.table)
	for line := range strings.Lines(notes) {
		if key, note, _ := strings.Cut(strings.TrimSpace(line), " "); key == strings.TrimPrefix(k.key, `\`) {
			return strings.TrimSpace(note)
		}
	}
	return ""
}
