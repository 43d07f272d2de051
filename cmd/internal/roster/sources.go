package roster

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/remote"
	"aw/wrap"
)

const (
	// answerWithin is how long the hosts of one kind have, to say what they show.
	answerWithin = 2 * time.Second
	// machineWithin is how long another machine has, in a list that is printed once.
	machineWithin = 5 * time.Second
	// firstListWithin is how long the first list is held back for a source that has yet to answer.
	firstListWithin = 70 * time.Millisecond
	// settle lets the other sources hear of a change, so that it makes one new list.
	settle = 15 * time.Millisecond
)

// List is the rows at one moment.
type List struct {
	Rows []Row
	// Trouble names the sources that did not answer. The rows of the others are there.
	Trouble error
	// Partial says that some source has yet to give its first answer.
	Partial bool
}

// Sources are what is asked besides this machine's wrappers.
type Sources struct {
	Hosts    []panes.Source
	Machines remote.Hosts
}

// Hosts returns the sources of all that is not known through a wrapper.
func Hosts() []panes.Source { return []panes.Source{panes.Tmuxes(), panes.Terminals()} }

// Environment returns the variables of this process.
func Environment() map[string]string {
	env := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// answer is what one source last said.
type answer struct {
	agents []wrap.Agent
	tabs   []panes.Tab
	err    error
	given  bool
}

func ask(ctx context.Context, host panes.Source) answer {
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	tabs, err := host.Tabs(ctx)
	return answer{tabs: tabs, err: err, given: true}
}

func join(answers []answer, before []Row) (list List) {
	s := Sightings{Own: Environment()}
	s.Host, _ = os.Hostname() // With no name, a local tmux is still known by its episodes.
	for _, a := range answers {
		s.Agents, s.Tabs = append(s.Agents, a.agents...), append(s.Tabs, a.tabs...)
		list.Trouble, list.Partial = errors.Join(list.Trouble, a.err), list.Partial || !a.given
	}
	if slices.ContainsFunc(s.Agents, func(a wrap.Agent) bool { return a.Via() != "" }) {
		wrap.AddMarks(s.Agents)
	}
	list.Rows = Merge(s, before, time.Now())
	return list
}

// Load asks the wrappers and the sources, all at once.
func Load(ctx context.Context, sources Sources) (list List, err error) {
	for list, err = range Gather(ctx, sources, time.Hour) {
	}
	return list, err
}

// Gather yields the list once all have answered. If other machines take longer than patience, it first yields
// a Partial one without them, and then a new one as each of them answers.
func Gather(ctx context.Context, sources Sources, patience time.Duration) iter.Seq2[List, error] {
	return func(yield func(List, error) bool) {
		late, far := time.After(patience), make(chan answer, len(sources.Machines))
		for _, machine := range sources.Machines {
			go func() {
				ctx, cancel := context.WithTimeoutCause(ctx, machineWithin, fmt.Errorf("it is slow: no answer came in %s", machineWithin))
				defer cancel()
				agents, err := machine.List(ctx)
				far <- answer{agents: agents, err: err, given: true}
			}()
		}
		answers := make([]answer, len(sources.Hosts))
		var asking sync.WaitGroup
		for i, host := range sources.Hosts {
			asking.Go(func() { answers[i] = ask(ctx, host) })
		}
		agents, err := wrap.List()
		asking.Wait()
		answers = append(answers, answer{agents: agents, given: true})
		var list List
		for missing := len(sources.Machines); missing > 0; {
			select {
			case a := <-far:
				answers, missing = append(answers, a), missing-1
			case <-late:
				late = nil
			}
			if late == nil && missing > 0 {
				if list = join(append(answers, answer{}), list.Rows); !yield(list, err) {
					return
				}
			}
		}
		yield(join(answers, list.Rows), err)
	}
}

// Follow sends the list, and a new one whenever it may have changed, until ctx ends. Each source is asked apart from
// the others, and only when it has something new.
func Follow(ctx context.Context, sources Sources) (<-chan List, error) {
	f := &follower{answers: make([]answer, 1+len(sources.Hosts)+len(sources.Machines)), changed: make(chan struct{}, 1)}
	for i, machine := range sources.Machines {
		source := 1 + len(sources.Hosts) + i
		f.hear(source, answer{given: true}) // Nothing waits for another machine.
		go machine.Follow(ctx, func(agents []wrap.Agent, err error) { f.hear(source, answer{agents: agents, err: err, given: true}) })
	}
	err := wrap.Follow(ctx, func(agents []wrap.Agent, err error) { f.hear(0, answer{agents: agents, err: err, given: true}) })
	if err != nil {
		return nil, err
	}
	for i, host := range sources.Hosts {
		go f.followHost(ctx, 1+i, host)
	}
	lists := make(chan List)
	go f.publish(ctx, lists)
	return lists, nil
}

type follower struct {
	mu      sync.Mutex
	answers []answer
	changed chan struct{}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default: // A signal that is already pending will do.
	}
}

func (f *follower) hear(source int, a answer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answers[source] = a
	signal(f.changed)
}

func (f *follower) followHost(ctx context.Context, source int, host panes.Source) {
	stale := make(chan struct{}, 1)
	// Watching begins first, so that nothing falls between it and the first answer.
	watchErr := host.Watch(ctx, func() { signal(stale) })
	for {
		a := ask(ctx, host)
		a.err = errors.Join(a.err, watchErr)
		f.hear(source, a)
		select {
		case <-stale:
		case <-ctx.Done():
			return
		}
	}
}

func (f *follower) publish(ctx context.Context, lists chan<- List) {
	var list List
	var settled, reset <-chan time.Time
	for held := time.After(firstListWithin); ; {
		select {
		case <-ctx.Done():
			return
		case <-f.changed:
			if held == nil {
				if settled == nil {
					settled = time.After(settle)
				}
				continue
			}
		case <-held:
			held = nil
		case <-settled:
		case <-reset:
		}
		f.mu.Lock()
		answers := slices.Clone(f.answers)
		f.mu.Unlock()
		if list = join(answers, list.Rows); list.Partial && held != nil {
			continue
		}
		held, settled, reset = nil, nil, nil
		if wait := NextReset(list.Rows, time.Now()); wait > 0 {
			reset = time.After(wait)
		}
		select {
		case lists <- list:
		case <-ctx.Done():
		}
	}
}
