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

// listWithin is how long a list waits for a wrapper. One that is stopped with Ctrl-Z never answers.
const listWithin = time.Second

// Agent is a wrapped agent on this machine, as it was when it was listed.
type Agent struct {
	emit.Info
	// PID is the agent's process id.
	PID int `json:"pid"`
	// Seen says that the user has looked at this episode.
	Seen bool `json:"seen"`
	// Place holds the variables that name its pane: TMUX, TMUX_PANE, KITTY_* and WEZTERM_*.
	Place map[string]string `json:"-"`

	socket string
}

// List returns this user's wrapped agents: those that need the user first, then those in use, fresh ones last.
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
	if len(agents) > 0 {
		seen := readSeen()
		for i := range agents {
			agents[i].Seen = seen[agents[i].seenKey()]
		}
	}
	slices.SortFunc(agents, byNeed)
	return agents, nil
}

func agentAt(socket string) Agent {
	agent := Agent{socket: socket}
	answer, err := agent.ask(listWithin, request{Op: askStanding})
	if errors.Is(err, control.ErrGone) {
		control.Sweep(socket)
	}
	if err != nil || answer.Standing == nil || answer.Standing.Ended {
		return Agent{}
	}
	agent.Info, agent.PID, agent.Place = answer.Standing.Info, answer.Standing.PID, answer.Place
	return agent
}

func byNeed(a, b Agent) int {
	fresh := func(agent Agent) int {
		if agent.Fresh {
			return 1
		}
		return 0
	}
	first, second := a.Shown().Spec(), b.Shown().Spec()
	return cmp.Or(second.Need-first.Need, fresh(a)-fresh(b), second.Rank-first.Rank,
		cmp.Compare(a.Since, b.Since), strings.Compare(a.Name, b.Name), a.PID-b.PID)
}

// Shown is the state as the tab bar draws it: what has been seen is idle, and a limit that has reset is done.
func (a Agent) Shown() emit.State {
	state := a.State
	if a.hasReset() {
		state = emit.Done
	}
	if a.Seen && state.Spec().UntilSeen {
		return emit.Idle
	}
	return state
}

// MarshalJSON gives the state as it is Shown, so that scripts and the tab bar agree.
func (a Agent) MarshalJSON() ([]byte, error) {
	type fields Agent
	a.State = a.Shown()
	return json.Marshal(fields(a))
}

func (a Agent) hasReset() bool {
	return (a.State == emit.Idle || a.State == emit.Limited) && a.Until != 0 && a.Until <= time.Now().Unix()
}

// Find returns the agent of a name or a process id, or else the only one of that kind.
func Find(name string) (Agent, error) {
	agents, err := List()
	if err != nil {
		return Agent{}, err
	}
	for _, is := range []func(Agent) bool{
		func(a Agent) bool { return a.Name == name },
		func(a Agent) bool { return strconv.Itoa(a.PID) == name },
		func(a Agent) bool { return strings.EqualFold(a.Name, name) },
		func(a Agent) bool { return strings.EqualFold(a.Agent, name) },
	} {
		switch found := slices.DeleteFunc(slices.Clone(agents), func(a Agent) bool { return !is(a) }); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return Agent{}, fmt.Errorf("%q is ambiguous; give the name or the process id of one of: %s", name, candidates(found))
		}
	}
	if len(agents) == 0 {
		return Agent{}, fmt.Errorf("no agent is called %q, and none is running; start one with aw wrap", name)
	}
	return Agent{}, fmt.Errorf("no agent is called %q; these are running: %s", name, candidates(agents))
}

func candidates(agents []Agent) string {
	var names []string
	for _, a := range agents {
		names = append(names, fmt.Sprintf("%s (%d)", a.Name, a.PID))
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// ask makes a request that has one answer.
func (a Agent) ask(patience time.Duration, r request) (response, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	call, err := control.Ask(ctx, a.socket, r)
	if err != nil {
		return response{}, err
	}
	defer call.Close()
	answer, err := next(call)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("its wrapper does not answer; if it was stopped with Ctrl-Z, resume it")
	}
	return answer, err
}

func next(call *control.Call) (answer response, err error) {
	switch err = call.Next(&answer); {
	case err != nil:
	case answer.Refused:
		err = fmt.Errorf("%w: %s", ErrRefused, answer.Error)
	case answer.Error != "":
		err = errors.New(answer.Error)
	}
	return answer, err
}

// Read returns the agent's screen as text, behind up to 500 of the lines that have scrolled off it.
func (a Agent) Read(linesAbove int) (string, error) {
	answer, err := a.ask(2*answerWithin, request{Op: askScreen, Above: linesAbove})
	if text := strings.TrimRight(strings.Join(answer.Lines, "\n"), "\n"); text != "" {
		return text + "\n", err
	}
	return "", err
}

// Explain says how the agent's state came about.
func (a Agent) Explain() (Explanation, error) {
	answer, err := a.ask(2*answerWithin, request{Op: askWhy})
	if answer.Explanation == nil {
		return Explanation{}, err
	}
	e := *answer.Explanation
	for _, notice := range Notices() {
		episode := strings.TrimSuffix(notice.Episode, resetSuffix)
		if slices.ContainsFunc(e.Changes, func(c Change) bool { return c.Episode == episode }) {
			e.Notices = append(e.Notices, notice)
		}
	}
	return e, nil
}
