package relay

import (
	"bytes"
	"sync"
)

// queue holds what aw wants to add to a stream until the stream reaches a safe point.
type queue struct {
	limit int

	mu    sync.Mutex
	items [][]byte
	size  int
}

// offer adds a copy of p if there is room for all of it.
func (q *queue) offer(p []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.size+len(p) > q.limit {
		return false
	}
	q.add(p)
	return true
}

// push adds a copy of p, and makes room by dropping the oldest items whole.
func (q *queue) push(p []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.items) > 0 && q.size+len(p) > q.limit {
		q.size -= len(q.items[0])
		q.items = q.items[1:]
	}
	q.add(p)
}

func (q *queue) add(p []byte) {
	if len(p) > 0 {
		q.items = append(q.items, bytes.Clone(p))
		q.size += len(p)
	}
}

func (q *queue) empty() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.size == 0
}

func (q *queue) take() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	all := bytes.Join(q.items, nil)
	q.items, q.size = nil, 0
	return all
}

// scanner follows a stream closely enough to know where it may be added to.
type scanner interface {
	scan(p []byte)
	// scanToSafePoint scans p up to the first safe point, and returns how far that was.
	scanToSafePoint(p []byte) (n int, found bool)
}

// splice scans p and returns it with all that is queued at its first safe point, if it has one.
func (q *queue) splice(s scanner, p []byte) []byte {
	if q.empty() {
		s.scan(p)
		return p
	}
	n, found := s.scanToSafePoint(p)
	if !found {
		return p
	}
	s.scan(p[n:])
	return bytes.Join([][]byte{p[:n], q.take(), p[n:]}, nil)
}
