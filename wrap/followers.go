package wrap

import (
	"context"
	"sync"
	"time"
)

// maxUnread is how many changes a follower may fall behind before it misses some.
const maxUnread = 64

// followers are the clients that are told each change as it happens.
type followers struct {
	mu      sync.Mutex
	inboxes map[chan standing]bool
	last    standing
	active  sync.WaitGroup
}

// share tells the followers if the agent's standing has changed.
func (w *watcher) share() {
	f, now := &w.followers, w.standing()
	f.mu.Lock()
	defer f.mu.Unlock()
	if now == f.last {
		return
	}
	f.last = now
	for inbox := range f.inboxes {
		if len(inbox) == cap(inbox) { // The latest matters most.
			select {
			case <-inbox:
			default:
			}
		}
		inbox <- now
	}
}

// follow sends the current standing and then each new one, until the agent has left or the client has.
func (f *followers) follow(ctx context.Context, reply func(any) error) {
	inbox := make(chan standing, maxUnread)
	f.mu.Lock()
	if f.inboxes == nil {
		f.inboxes = map[chan standing]bool{}
	}
	inbox <- f.last
	f.inboxes[inbox] = true
	if !f.last.Ended {
		f.active.Add(1)
		defer f.active.Done()
	}
	f.mu.Unlock()
	defer func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.inboxes, inbox)
	}()
	for {
		select {
		case next := <-inbox:
			if reply(response{Standing: &next}) != nil || next.Ended {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

// part waits, for a while, until each follower has been told the last standing.
func (f *followers) part(patience time.Duration) {
	told := make(chan struct{})
	go func() {
		f.active.Wait()
		close(told)
	}()
	select {
	case <-told:
	case <-time.After(patience):
	}
}
