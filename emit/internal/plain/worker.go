package plain

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/notify"
)

const (
	// longestSleep bounds a timer, whose clock stops while a laptop sleeps.
	longestSleep = time.Minute
	// lookAgain is how often a pane is looked at whose notice is put off.
	lookAgain = 2 * time.Second
)

// worker does all that can block: it runs programs and writes the log.
type worker struct {
	// seen is what has yet to be logged. It is guarded by the reader's lock.
	seen []board.Record

	click   []string
	notices board.Notices
	// episode is the one that shows, which it has done since a moment.
	episode string
	since   time.Time
	// hasEnded says that the last notice has been decided, whose banner is to stay.
	hasEnded bool
	// awake is the pipe whose end lets the machine sleep again.
	awake        io.Closer
	zellij       *zellijPane
	askedKonsole bool
}

func (w *worker) noteSeen(records []board.Record) { w.seen = append(w.seen, records...) }

// Run never returns. It moves the spinner, sends the notices and names the tab. pid is the agent's process id.
func (r *Reader) Run(pid int) {
	r.worker.click = focusCommand(pid)
	r.hasDesktop.Store(notify.CanSend(r.options.Notices))
	for timer := time.NewTimer(longestSleep); ; {
		var flushed chan struct{}
		select {
		case <-r.wake:
		case <-timer.C:
		case flushed = <-r.flushes:
		}
		timer.Stop()
		if next := r.step(); !next.IsZero() {
			timer.Reset(min(time.Until(next), longestSleep))
		}
		if flushed != nil {
			close(flushed)
		}
	}
}

// Flush waits until Run has caught up.
func (r *Reader) Flush() {
	flushed := make(chan struct{})
	r.flushes <- flushed
	<-flushed
}

func (r *Reader) locked(work func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	work(r.now())
}

// step does what is due, and returns when to do so again.
func (r *Reader) step() (next time.Time) {
	var (
		w        = &r.worker
		looking  = r.sight()
		v        view
		seen     []board.Record
		subjects []board.Subject
		courier  courier
		t        terminal
	)
	r.locked(func(now time.Time) {
		next = r.look(looking, now)
		r.draw(now)
		e := r.shown(now)
		if episode := string(e.State) + " " + e.Episode; episode != w.episode {
			w.episode, w.since = episode, now
		}
		v, subjects, courier, t = r.viewOf(e.Record, now), r.subjects(e, w.since, looking, now), r.courier(), r.terminal
		seen, w.seen = w.seen, nil
		if next = earliest(next, r.nextFrame(e.Record, now)); now.Before(r.answers.nameDue) {
			next = earliest(next, r.answers.nameDue)
		}
	})
	for _, record := range seen {
		reading := record.Unmarked(r.now())
		record.Episode, record.State = reading.Episode, reading.State
		notify.Log(record.Info, "seen", "")
	}
	if looking == perhapsInSight && !v.Ended {
		next = earliest(next, r.now().Add(lookAgain))
	} else {
		next = earliest(next, r.decide(subjects, courier, v.Ended))
	}
	w.keepAwake(r.options.Notices.AwakeScript, board.IsBusy([]board.Entry{{Record: v.Record}}))
	return earliest(next, r.nameTab(t, v))
}

// sight asks Zellij only while the answer matters.
func (r *Reader) sight() sight {
	var (
		a               attention
		t               terminal
		knows, needsYou bool
	)
	r.locked(func(now time.Time) {
		a, t, knows, needsYou = r.attention, r.terminal, r.knowsFocus(), r.shown(now).Read(now).State.Spec().Need > 0
	})
	switch {
	case !needsYou:
	case t.name == zellij:
		return a.sightInZellij(r.zellijPane(), r.options.SeenDelay, r.now())
	case knows && a.hasFocus:
		return inSight
	case knows && !a.hasReported && r.now().Sub(a.touchedAt) < startUpTime:
		return perhapsInSight
	}
	return outOfSight
}

func (r *Reader) look(looking sight, now time.Time) (next time.Time) {
	if looking != inSight || !r.attention.hasFocus {
		r.pane.LookAway()
		return next
	}
	seen, wait := r.pane.Look(now, r.options.SeenDelay, false)
	if r.worker.noteSeen(seen); wait > 0 {
		next = now.Add(wait)
	}
	return next
}

// decide sends the last notice of an agent that has ended without delay, because there will be no later chance.
func (r *Reader) decide(subjects []board.Subject, c courier, isLast bool) (next time.Time) {
	round, inJournal := board.Round{Rules: c.options.NoticeRules, Now: r.now(), CanSend: c.canSend()}, notify.JournalReader()
	// What a wrapper further in has held back, for want of a way to send it, is still to be sent.
	round.InJournal = func(record board.Record, events ...string) bool {
		return inJournal(record, slices.DeleteFunc(events, func(event string) bool { return event == board.Held })...)
	}
	if round.Host, _ = os.Hostname(); isLast {
		round.Rules.DoneLasts, round.Rules.PaneGap = 0, 0
	}
	if c.isRemote {
		round.Host = "" // The user is at another machine, so the notice names this one.
	}
	r.worker.notices.Decide(&round, subjects)
	for _, n := range round.Notices {
		if n.Event != board.Withdrawn || !r.worker.hasEnded {
			c.send(n, r.worker.click, r.link.Insert)
		}
	}
	r.worker.hasEnded = r.worker.hasEnded || isLast
	return round.Next
}

// keepAwake runs the user's script, which holds the machine awake until its input ends.
func (w *worker) keepAwake(script string, isBusy bool) {
	switch wanted := isBusy && script != ""; {
	case wanted && w.awake == nil:
		input, hold, err := os.Pipe()
		if err != nil {
			return
		}
		defer input.Close()
		cmd := exec.Command("sh", "-c", script)
		cmd.Stdin, cmd.SysProcAttr, w.awake = input, &syscall.SysProcAttr{Setsid: true}, hold
		_ = cmd.Run() // Without it the machine merely sleeps as usual.
	case !wanted && w.awake != nil:
		_ = w.awake.Close()
		w.awake = nil
	}
}

func (r *Reader) nameTab(t terminal, v view) (next time.Time) {
	switch w := &r.worker; {
	case !t.has(tabName):
	case t.name == zellij:
		if z := r.zellijPane(); z != nil {
			next = z.show(v, r.now())
		}
	case t.name == konsole && v.State != "" && !w.askedKonsole:
		format := konsoleFormat(r.Place())
		r.change(func(time.Time) { r.canvas.konsoleFormat, w.askedKonsole = format, true })
	case t.name == konsole && v.State == "":
		w.askedKonsole = false // The user may rename the tab before the agent is back.
		r.locked(func(time.Time) { r.canvas.konsoleFormat = "" })
	}
	return next
}
