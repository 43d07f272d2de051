package control

import "sync"

// maxUnread is how many changes a subscriber may fall behind before it misses the oldest.
const maxUnread = 64

// Feed hands each new status of an agent to its subscribers. It is for any goroutine.
type Feed struct {
	mu          sync.Mutex
	latest      Status
	subscribers map[chan Status]bool
}

// Subscription is a feed's status at one moment, and each one after it.
type Subscription struct {
	feed     *Feed
	statuses chan Status
}

// Publish tells the subscribers, if the status has changed. It never blocks.
func (f *Feed) Publish(status Status) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if status == f.latest {
		return
	}
	f.latest = status
	for statuses := range f.subscribers {
		if len(statuses) == cap(statuses) {
			select {
			case <-statuses:
			default: // The subscriber has just caught up.
			}
		}
		statuses <- status
	}
}

// Latest returns the status that was last published.
func (f *Feed) Latest() Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// Subscribe starts a subscription, which must be closed.
func (f *Feed) Subscribe() *Subscription {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.subscribers == nil {
		f.subscribers = map[chan Status]bool{}
	}
	statuses := make(chan Status, maxUnread)
	statuses <- f.latest
	f.subscribers[statuses] = true
	return &Subscription{f, statuses}
}

// Close ends the subscription.
func (s *Subscription) Close() {
	s.feed.mu.Lock()
	defer s.feed.mu.Unlock()
	delete(s.feed.subscribers, s.statuses)
}
