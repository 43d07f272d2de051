package wrap

import (
	"os"
	"time"

	"aw/emit"
	"aw/wrap/internal/journal"
)

const (
	// maxAnnouncements may wait for a slow tmux; beyond that the oldest give way.
	maxAnnouncements = 32
	wrapperLog       = "wrap.jsonl"
)

// announcer writes to the pane and the log, either of which may block, on a goroutine of its own.
type announcer struct {
	pane *emit.Pane
	jobs chan func()
}

// inserter makes the relay's safe insertion a writer.
type inserter struct{ link link }

func (w inserter) Write(p []byte) (int, error) {
	w.link.Insert(p)
	return len(p), nil
}

func newAnnouncer(link link) *announcer {
	a := &announcer{pane: emit.NewPane(inserter{link}), jobs: make(chan func(), maxAnnouncements)}
	go func() {
		for job := range a.jobs {
			guarded(job)
		}
	}()
	return a
}

// guarded runs aw's own work so that a fault in it spares the agent.
func guarded(work func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	work()
	return
}

func (a *announcer) queue(job func()) {
	for {
		select {
		case a.jobs <- job:
			return
		default:
		}
		select {
		case <-a.jobs:
		default:
		}
	}
}

// A pane that cannot be written to has nobody to tell, so these drop their errors.

func (a *announcer) announce(info emit.Info) { a.queue(func() { _ = a.pane.Announce(info) }) }

func (a *announcer) set(v emit.Var) { a.queue(func() { _ = a.pane.Set(v) }) }

func (a *announcer) clear() { a.set(emit.Var{Name: "aw_state"}) }

func (a *announcer) log(change Change) {
	entry := struct {
		T       int64      `json:"t"`
		PID     int        `json:"pid"`
		Agent   string     `json:"agent"`
		Episode string     `json:"episode"`
		State   emit.State `json:"state"`
		Reason  string     `json:"reason"`
	}{time.Now().Unix(), os.Getpid(), change.Agent, change.Episode, change.State, change.Reason}
	a.queue(func() { _ = journal.Append(wrapperLog, entry) })
}

// flush waits, for a while, until all that was queued is written.
func (a *announcer) flush(patience time.Duration) {
	done := make(chan struct{})
	a.queue(func() { close(done) })
	select {
	case <-done:
	case <-time.After(patience):
	}
}

func (a *announcer) close(patience time.Duration) {
	a.queue(func() { _ = a.pane.Close() })
	a.flush(patience)
}
