package relay

import (
	"bytes"
	"sync"
	"time"
)

const (
	// replyTime is how long a terminal has to answer, even across a slow link. After that its replies are still
	// taken out, but no key waits for one.
	replyTime = 3 * time.Second
	// replyGap is the silence after which what can only be the start of a reply is passed on all the same.
	replyGap = 5 * time.Second
	maxReply = 512
	// surePrefix is the length from which the start of a reply is the start of no key.
	surePrefix = 3
)

// query is a kind of question to the terminal.
type query int

const (
	askName    query = iota // XTVERSION
	askStatus               // whether it takes OSC 7501
	askNotices              // whether it takes OSC 99
	// askReady is the query for the device's status. All terminals answer it, so it shows that the other answers are in.
	askReady
	queryKinds
)

// queries counts the questions of each kind.
type queries [queryKinds]int

const (
	readyQuery = "\x1b[5n"
	// noticesQuery has an id of aw's own, which the terminal repeats.
	noticesQuery = "99;i=aw:p=?"
	// askingMark tells a wrapper further out that the queries up to readyQuery are for the real terminal.
	askingMark = "1337;SetUserVar=aw_asking=MQ=="
)

var replyStarts = [queryKinds]string{"\x1bP>|", "\x1b]" + statusQuery, "\x1b]99;i=aw:", "\x1b[0n"}

// sieve takes the replies to aw's own queries out of the terminal's input. All else passes, in its order.
type sieve struct {
	mu sync.Mutex
	// ours and agents count the replies that aw and the agent have yet to get.
	ours, agents queries
	// due is when the replies are overdue.
	due time.Time
	// held is the start of what may be a reply.
	held []byte
}

func (s *sieve) expect(asked queries, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ours, s.due = asked, now.Add(replyTime)
}

// agentAsked must be called before the terminal can have seen the agent's queries.
func (s *sieve) agentAsked(asked queries) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for kind, count := range asked {
		s.agents[kind] += count
	}
}

// awaits says that the terminal has yet to get through aw's queries, and until when it should have.
func (s *sieve) awaits() (due time.Time, waiting bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.due, s.ours[askReady] > 0
}

// onTime says that aw's replies are about to come. Since aw asked first, they then come before the agent's.
func (s *sieve) onTime(now time.Time) bool { return s.ours[askReady] > 0 && now.Before(s.due) }

// sift returns what is to go to the agent now, and the replies that are aw's.
func (s *sieve) sift(p []byte, now time.Time) (passed []byte, replies [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.held) == 0 && (s.ours == queries{} || bytes.IndexByte(p, esc) < 0) {
		return p, nil
	}
	p, s.held = append(s.held, p...), nil
	for len(p) > 0 {
		kind, length := s.match(p)
		switch {
		case length == unfinished && (len(p) >= surePrefix || s.onTime(now)):
			s.held = p
			return passed, replies
		case length <= 0:
			length = 1
			passed = append(passed, p[0])
		case s.agents[kind] > 0 && !s.onTime(now):
			// The terminal may never have got aw's query. If it has, the next reply says the same.
			s.agents[kind]--
			passed = append(passed, p[:length]...)
		default:
			s.ours[kind]--
			replies = append(replies, p[:length])
		}
		p = p[length:]
	}
	return passed, replies
}

// unfinished is the length of a reply whose end has not come.
const unfinished = -1

// match returns the length of the awaited reply with which p starts, or 0.
func (s *sieve) match(p []byte) (kind query, length int) {
	for kind := range queryKinds {
		start := replyStarts[kind]
		switch n := min(len(p), len(start)); {
		case s.ours[kind] == 0 || string(p[:n]) != start[:n]:
		case n < len(start):
			return kind, unfinished
		case kind == askReady:
			return kind, n
		default:
			return kind, stringLength(p, n)
		}
	}
	return 0, 0
}

// stringLength finds the end of a reply whose text begins at an offset. It is 0 if the text is not that of a reply.
func stringLength(p []byte, at int) int {
	for ; at < min(len(p), maxReply); at++ {
		switch b := p[at]; {
		case b == bel:
			return at + 1
		case b == esc && at+1 == len(p):
			return unfinished
		case b == esc && p[at+1] == '\\':
			return at + 2
		case b < ' ':
			return 0
		}
	}
	if at == maxReply {
		return 0
	}
	return unfinished
}

// patience is how long the held bytes may wait for the rest of a reply.
func (s *sieve) patience() (limit time.Duration, holding bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.held) >= surePrefix {
		return replyGap, true
	}
	return keyGap, len(s.held) > 0
}

// release gives up the held bytes, which were keys after all.
func (s *sieve) release() (held []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held, s.held = s.held, nil
	return held
}
