package relay

import "sync/atomic"

// traffic counts the copies that the two loops make, so that keys can be sent on condition that there has been none.
// A copy begins before its bytes are read, and ends once the listener has them.
type traffic struct {
	begun, ended atomic.Uint64
}

// Mark names the present moment for SendIfStill. The listener has already been given all that came before it.
func (r *Relay) Mark() uint64 { return r.traffic.ended.Load() }

// SendIfStill gives a few keys to the program at once, provided that no byte has passed either way since a Mark, and that
// none waits to pass. So the keys meet the screen that the caller has looked at. It never blocks.
func (r *Relay) SendIfStill(keys []byte, mark uint64) bool {
	return !r.ended.Load() && r.in.sendIfStill(keys, mark)
}

func (in *input) sendIfStill(keys []byte, mark uint64) bool {
	if !in.writing.TryLock() {
		return false
	}
	defer in.writing.Unlock()
	if in.midKey || !in.sends.empty() || in.pty.hasInput() {
		return false
	}
	// The count comes last, because output that is no longer in the PTY has been counted by then.
	if hasOutput, _ := waitFor(in.pty.master, toRead, noFD, 0); hasOutput || in.traffic.begun.Load() != mark {
		return false
	}
	in.wroteKeys, in.wroteSends = false, true
	return writeAll(in.pty.master, keys) == nil
}
