package deck

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"aw/emit"
	"aw/wrap"
)

// tmuxPlace is where an agent is in tmux.
type tmuxPlace struct {
	server                     *emit.Tmux
	pane, session, sessionName string
}

// serverOf leaves out the session that ends a value of $TMUX.
func serverOf(variable string) string {
	return variable[:max(strings.LastIndexByte(variable, ','), 0)]
}

// tmuxPlaces asks each server once, and gives the places by the agents' process ids.
// Only a pane that shows an agent counts, because a terminal that was started from tmux inherits its variables.
func tmuxPlaces(agents []wrap.Agent) (map[int][]tmuxPlace, error) {
	var failure error
	places, listings := map[int][]tmuxPlace{}, map[string]string{}
	for _, agent := range agents {
		variable := agent.Place["TMUX"]
		server := emit.TmuxOf(variable)
		if server == nil {
			continue
		}
		listing, asked := listings[serverOf(variable)]
		if !asked {
			var err error
			listing, err = server.Run("list-panes", "-a", "-f", "#{@aw_state}", "-F", "#{pane_id} #{session_id} #{session_name}")
			listings[serverOf(variable)], failure = listing, cmp.Or(failure, err)
		}
		for line := range strings.Lines(listing) {
			if f := strings.SplitN(line, " ", 3); len(f) == 3 && f[0] == agent.Place["TMUX_PANE"] {
				places[agent.PID] = append(places[agent.PID], tmuxPlace{server, f[0], f[1], emit.Line(f[2], maxText)})
			}
		}
	}
	return places, failure
}

type tmuxClient struct {
	tty, session string
	activity     int
}

// clients lists those that a user can look at, the last used first.
func (p tmuxPlace) clients() ([]tmuxClient, error) {
	listing, err := p.server.Run("list-clients", "-F", "#{client_tty} #{session_id} #{client_activity}")
	var clients []tmuxClient
	for line := range strings.Lines(listing) {
		if f := strings.Fields(line); len(f) == 3 {
			activity, _ := strconv.Atoi(f[2])
			clients = append(clients, tmuxClient{f[0], f[1], activity})
		}
	}
	slices.SortStableFunc(clients, func(a, b tmuxClient) int { return b.activity - a.activity })
	return clients, err
}

// ownSession is the session that this process runs in, if that is on the agent's server.
func ownSession(agent wrap.Agent, server *emit.Tmux) string {
	variable := os.Getenv("TMUX")
	if serverOf(variable) != serverOf(agent.Place["TMUX"]) {
		return ""
	}
	// A popup has no pane. A pane may have moved since its $TMUX was set.
	if pane := os.Getenv("TMUX_PANE"); pane != "" {
		session, _ := server.Run("display-message", "-p", "-t", pane, "#{session_id}")
		return strings.TrimSpace(session)
	}
	return "$" + variable[len(serverOf(variable))+1:]
}

// focusInTmux takes a client to the pane: the user's own, else one on the agent's session, else the last used.
func focusInTmux(agent wrap.Agent, places []tmuxPlace) (remark string, err error) {
	place := places[0]
	clients, err := place.clients()
	if err != nil {
		return "", err
	}
	if len(clients) == 0 {
		_, err := place.server.Run("select-window", "-t", place.pane, ";", "select-pane", "-t", place.pane)
		return fmt.Sprintf("%s is in the detached tmux session %q; attach to see it", agent.Name, place.sessionName), err
	}
	placeIn := func(c tmuxClient) int {
		return slices.IndexFunc(places, func(p tmuxPlace) bool { return p.session == c.session })
	}
	own := ownSession(agent, place.server)
	chosen := slices.IndexFunc(clients, func(c tmuxClient) bool { return c.session == own })
	if chosen < 0 {
		chosen = max(slices.IndexFunc(clients, func(c tmuxClient) bool { return placeIn(c) >= 0 }), 0)
	}
	client := clients[chosen]
	place = places[max(placeIn(client), 0)]
	if _, err := place.server.Run("switch-client", "-c", client.tty, "-t", place.session+":."+place.pane); err != nil {
		return "", err
	}
	// Every client of the session would get the request, and the wrong tab might answer.
	rivals := slices.ContainsFunc(clients, func(c tmuxClient) bool { return c != client && placeIn(c) >= 0 })
	if client.session == own && rivals {
		return "", nil
	}
	return "", agent.RequestFocus()
}

// tellSeen has tmux's status line and snapshots follow.
func (p tmuxPlace) tellSeen(episode string) error {
	_, err := p.server.Run("set-option", "-p", "-t", p.pane, "@aw_note", episode+" seen", ";", "run-shell", "-C", "#{@aw_sync}")
	return err
}
