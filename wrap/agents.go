package wrap

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
)

// listWithin is how long a list waits for a wrapper that runs but does not answer.
const listWithin = time.Second

// Agent is a wrapped agent, as it was when it was listed.
type Agent struct {
	emit.Info
	// PID is the agent's process id.
	PID int `json:"pid"`
	// Seen says that the user has looked at this episode.
	Seen bool `json:"seen"`
	// Place holds the variables that name its pane, such as TMUX, TMUX_PANE, KITTY_* and WEZTERM_*.
	Place map[string]string `json:"-"`

	unread bool
	socket control.Socket
	// via and connect are set for an agent on another machine, which has no socket.
	via     string
	connect control.Dial
}

// List returns this user's wrapped agents: those that need the user first, then those in use, fresh ones last.
// It leaves out any whose wrapper is stopped, as by Ctrl-Z.
func List() ([]Agent, error) {
	sockets, err := control.Sockets()
	if err != nil {
		return nil, err
	}
	agents := make([]Agent, len(sockets))
	var asking sync.WaitGroup
	for i, socket := range sockets {
		asking.Go(func() { agents[i] = agentAt(socket) })
	}
	asking.Wait()
	agents = slices.DeleteFunc(agents, func(a Agent) bool { return a.socket == "" })
	now := time.Now()
	addMarks(agents, now)
	slices.SortFunc(agents, func(a, b Agent) int {
		return cmp.Or(a.Record().Read(now).Compare(b.Record().Read(now)), strings.Compare(a.Name, b.Name), a.PID-b.PID)
	})
	return agents, nil
}

// agentAt returns the zero Agent if the wrapper does not answer.
func agentAt(socket control.Socket) Agent {
	if socket.Stopped() {
		return Agent{}
	}
	ctx, cancel := context.WithTimeout(context.Background(), listWithin)
	defer cancel()
	status, place, err := socket.Client().Status(ctx)
	if errors.Is(err, ErrExited) {
		socket.Sweep()
	}
	if err != nil || status.Ended {
		return Agent{}
	}
	return Agent{Info: status.Info, PID: status.PID, Place: place, socket: socket}
}

// WrapperPID is the process id of its aw wrap, or 0 for a Remote agent.
func (a Agent) WrapperPID() int { return a.socket.PID() }

// Record is the agent's announcement with the user's marks on it, from which all that is shown of it is read.
func (a Agent) Record() emit.Record { return emit.Record{Info: a.Info, Seen: a.Seen, Unread: a.unread} }

// Shown is the state as the tab bar draws it: what has been seen is idle, and a limit that has reset is done.
func (a Agent) Shown() emit.State { return a.Record().Read(time.Now()).State }

// MarshalJSON gives the state as it is Shown, so that scripts and the tab bar agree.
func (a Agent) MarshalJSON() ([]byte, error) {
	type fields Agent
	a.State = a.Shown()
	return json.Marshal(fields(a))
}

// Find returns the agent of a name or a process id, or else the only one of that kind, or on that branch.
// A branch may be given as PROJECT:BRANCH.
func Find(name string) (Agent, error) {
	agents, err := List()
	if err != nil {
		return Agent{}, err
	}
	for _, is := range []func(Agent) bool{
		func(a Agent) bool { return a.Name == name },
		func(a Agent) bool { return strconv.Itoa(a.PID) == name },
		func(a Agent) bool { return strings.EqualFold(a.Name, name) },
		// While claude is stopped, its name must not lead to claude-2.
		func(a Agent) bool { return strings.EqualFold(a.Agent, name) && !control.NameIsHeld(name) },
		func(a Agent) bool {
			return a.Branch != "" && (a.Branch == name || a.Project+":"+a.Branch == name) && !control.NameIsHeld(name)
		},
	} {
		switch found := slices.DeleteFunc(slices.Clone(agents), func(a Agent) bool { return !is(a) }); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return Agent{}, fmt.Errorf("%q is ambiguous; give the name or the process id of one of: %s", name, candidates(found))
		}
	}
	switch {
	case control.NameIsHeld(name):
		return Agent{}, fmt.Errorf("%s: %w", name, errSilent)
	case len(agents) == 0:
		return Agent{}, fmt.Errorf("%w %q, and none is running; start one with aw wrap", errNotFound, name)
	}
	return Agent{}, fmt.Errorf("%w %q; these are running: %s", errNotFound, name, candidates(agents))
}

var errNotFound = errors.New("no agent is called")

// Await is Find for an agent that may not have started yet.
func Await(ctx context.Context, name string) (Agent, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	changed, err := Watch(ctx)
	for err == nil {
		if agent, err := Find(name); !errors.Is(err, errNotFound) && !errors.Is(err, errSilent) {
			return agent, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			err = describeTimeOut(ctx.Err(), fmt.Sprintf("timed out; no agent called %q has appeared", name))
		}
	}
	return Agent{}, err
}

func candidates(agents []Agent) string {
	var names []string
	for _, a := range agents {
		name := fmt.Sprintf("%s (%d)", a.Name, a.PID)
		if a.Branch != "" {
			name += " on " + strings.TrimPrefix(a.Project+":"+a.Branch, ":")
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}
