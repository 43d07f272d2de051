package roster

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/cmd/internal/panes"
	"aw/wrap"
)

const (
	// answerWithin is how long the hosts of one kind have, to say what they show.
	answerWithin = 2 * time.Second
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
	list.Rows = Merge(s, before, time.Now())
	return list
}

// Load asks the wrappers and some hosts, all at once.
func Load(ctx context.Context, hosts []panes.Source) (List, error) {
	answers := make([]answer, len(hosts))
	var asking sync.WaitGroup
	for i, host := range hosts {
		asking.Go(func() { answers[i] = ask(ctx, host) })
	}
	agents, err := wrap.List()
	asking.Wait()
	return join(append(answers, answer{agents: agents, given: true}), nil), err
}

// Follow sends the list, and a new one whenever it may have changed, until ctx ends. Each source is asked apart from
// the others, and only when it has something new.
func Follow(ctx context.Context, hosts []panes.Source) (<-chan List, error) {
	f := &follower{answers: make([]answer, 1+len(hosts)), changed: make(chan struct{}, 1)}
	err := wrap.Follow(ctx, func(agents []wrap.Agent, err error) { f.hear(0, answer{agents: agents, err: err, given: true}) })
	if err != nil {
		return nil, err
	}
	for i, host := range hosts {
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
