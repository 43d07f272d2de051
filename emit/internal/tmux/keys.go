package tmux

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// binding is a key that the options ask for.
type binding struct {
	// Action is "jump", "deck", "dock" or "unread".
	Action string `json:"action"`
	Table  string `json:"table"`
	Key    string `json:"key"`
	// Listed is the key as list-keys spells it. It is known once the key has been bound.
	Listed string `json:"listed,omitempty"`
}

func (b binding) command() []string {
	bind := []string{"bind-key", "-T", b.Table, "-N"}
	switch b.Action {
	case "jump":
		return append(bind, "Go to the agent that needs you most", "--", b.Key, "run-shell", "-b", hookCall("jump #{q:client_tty}"))
	case "unread":
		return append(bind, "Mark this pane as not seen", "--", b.Key, "run-shell", "-b", hookCall("unread-here #{q:client_tty}"))
	case "dock":
		return append(bind, "Dock the list of agents, or close it", "--", b.Key, "run-shell", "-b", hookCall("dock #{q:client_tty}"))
	}
	// An approval must fit whole, so a small terminal gives all of its room.
	const isSmall = "#{||:#{e|<:#{client_width},120},#{e|<:#{client_height},40}}"
	return append(bind, "List the agents", "--", b.Key, "if-shell", "-F", isSmall, popup("-B", "-w", "100%", "-h", "100%"), popup("-w", "90%", "-h", "90%"))
}

func popup(flags ...string) string {
	var command script
	command.add(slices.Concat([]string{"display-popup", "-EE"}, flags, []string{cmp.Or(ownProgram(), "aw")})...)
	return command.oneLine() + " top --once"
}

func isOwnCommand(command string) bool {
	return strings.Contains(command, " tmux-hook ") || strings.Contains(command, "display-popup") && strings.Contains(command, " top --once")
}

// bindKeys binds each key that is free, and unbinds those that it bound before and that are no longer wanted.
//
// tmux has several names for some keys, and 3.7 cannot be asked whether one key is bound. So each key is first
// bound in a table of its own, and is then compared as one full listing spells it.
func (s *Server) bindKeys(wanted []binding) error {
	remembered, err := s.show("", "@aw_keys")
	if err != nil {
		return err
	}
	var probe, commands script
	scratch := func(i int) string { return "aw-scratch-" + strconv.Itoa(i) }
	for i, b := range wanted {
		probe.add("bind-key", "-T", scratch(i), "--", b.Key, "list-keys")
		commands.add("unbind-key", "-qa", "-T", scratch(i))
	}
	// A key that tmux does not know fails its own line, and is missing from the listing.
	listing, err := s.runScript(&probe, "list-keys")
	if listing == "" && err != nil {
		return err
	}
	listed := parseKeys(listing)
	// isOurs says that a key is free or runs aw, so that the user loses nothing if it changes.
	isOurs := func(b binding) bool {
		return !slices.ContainsFunc(listed, func(k listedKey) bool {
			return k.table == b.Table && k.key == b.Listed && !isOwnCommand(k.command)
		})
	}
	for _, b := range decode[[]binding](remembered[0]) {
		if isOurs(b) {
			commands.add("unbind-key", "-q", "-T", b.Table, "--", b.Key)
		}
	}
	var bound []binding
	for i, b := range wanted {
		if at := slices.IndexFunc(listed, func(k listedKey) bool { return k.table == scratch(i) }); at >= 0 {
			if b.Listed = listed[at].key; isOurs(b) {
				commands.add(b.command()...)
				bound = append(bound, b)
			}
		}
	}
	commands.add("set-option", "-g", "@aw_keys", encode(bound))
	_, err = s.runScript(&commands)
	return err
}
