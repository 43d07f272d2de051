package relay

import (
	"bytes"
	"slices"
	"time"
)

// lateReplyTime is how long an ending waits for replies that are overdue, since the terminal may only just have read the queries.
const lateReplyTime = 300 * time.Millisecond

// Follower hears what the agent and the terminal say about the tab, at the moment that they say it.
// Its methods are called from the relay's loops, so they must not block, nor keep their argument.
type Follower interface {
	// Starting comes before the agent's first output. What it inserts is written before that.
	Starting()
	// Heard is given each OSC that may concern the tab, each use of the title stack, and each switch of focus reports,
	// without the ESC at its start or the end of an OSC. What it inserts follows the sequence in the same write.
	Heard(sequence []byte)
	// Replied is given the replies to Ask. That to the query for the device's status comes last.
	Replied(reply []byte)
}

// heard is a sequence for a Follower.
type heard struct {
	sequence []byte
	// after is how many bytes of the same read follow it.
	after int
}

// concernsTab leaves out the OSCs that come in floods, such as links and a shell's marks.
func concernsTab(body []byte) bool {
	number, _, _ := bytes.Cut(body, []byte{';'})
	return slices.Contains([]string{"0", "1", "2", "9", "99", "777", "1337", "7501", "21337"}, string(number))
}

// Follow must be called before Wait.
func (r *Relay) Follow(follower Follower) {
	r.out.follower, r.out.scanner.overhears, r.in.hooks.replied = follower, true, follower.Replied
}

// Ask sends queries to the terminal, and keeps their replies from the agent. It may be called once, before Wait.
func (r *Relay) Ask(text string) {
	var counter outputScanner
	text += readyQuery
	counter.scan([]byte(text))
	if counter.asked[askStatus] > 0 {
		text = "\x1b]" + askingMark + "\a" + text
	}
	r.in.sieve.expect(counter.asked, time.Now())
	r.Insert([]byte(text))
}

// SetUndo gives the sequences that take back what has been inserted, for the case that aw is killed. They hold no newline.
func (r *Relay) SetUndo(sequences []byte) {
	r.out.do(func() {
		r.insertedUndo = sequences
		r.tellLeader(r.leaderModes)
	})
}

// awaitReplies keeps the replies to Ask from reaching the shell, if the agent ends or stops before they have come.
func (r *Relay) awaitReplies() {
	due, waiting := r.in.sieve.awaits()
	if !waiting || r.hungUp || r.stalled || r.suspended || !r.terminal.inForeground() {
		return
	}
	r.await(r.out.do(r.out.flush))
	r.in.listen(true)
	defer r.in.listen(false)
	for deadline := time.Now().Add(max(time.Until(due), lateReplyTime)); waiting && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
		_, waiting = r.in.sieve.awaits()
	}
}

// follow tells the follower what the scanner has heard in a read, and puts what it inserts behind each sequence.
func (o *output) follow(p []byte) []byte {
	if len(o.scanner.heard) == 0 {
		return p
	}
	var all []byte
	for _, h := range o.scanner.heard {
		o.follower.Heard(h.sequence)
		end := len(p) - h.after
		all, p = append(append(all, p[:end]...), o.inserts.take()...), p[end:]
	}
	o.scanner.heard = nil
	return append(all, p...)
}
