package wrap

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/track"
)

const (
	// gather is how long events may wait for more to join them.
	gather = 20 * time.Millisecond
	// repeatAfter spares the terminal an announcement for each step of a dragged resize.
	repeatAfter = 100 * time.Millisecond
	// longestSleep bounds a timer, whose clock stops while a laptop sleeps; a limit's does not.
	longestSleep = 15 * time.Second
	// After this much output and a pause, memory goes back to the system.
	tidyBytes = 4 << 20
	tidyAfter = 300 * time.Millisecond
	// maxFaults is how often the observer is started afresh after a panic before the state is given up.
	maxFaults = 3
	focusIn   = "\x1b[I"
)

// watcher runs the observer on the real clock and publishes what it finds. Its goroutine owns all but the
// fields above the blank line.
type watcher struct {
	link      link
	backlog   *backlog
	announcer *announcer
	calls     chan func()
	followers followers
	prompting sync.Mutex

	opts       Options
	catalog    *detect.Catalog
	base       emit.Info
	cols, rows int
	start, now time.Time
	recorder   *recorder
	observer   *observer
	history    history
	spent      batch
	// run makes episode ids unique beyond this wrapper.
	run     string
	current emit.Info
	// reporter is the process whose hooks count.
	reporter int

	suspended, left  bool
	faults, untidy   int
	repeatAt, tidyAt time.Time
}

func (w *watcher) begin(link link) {
	w.link, w.announcer, w.calls = link, newAnnouncer(link), make(chan func())
	go w.loop()
}

func (w *watcher) loop() {
	w.now = w.start
	w.guard(w.observe)
	timer := time.NewTimer(longestSleep)
	for {
		timer.Stop()
		if due := w.deadline(); !due.IsZero() {
			timer.Reset(min(time.Until(due), longestSleep))
		}
		call := func() {}
		select {
		case <-w.backlog.begun:
			timer.Reset(gather)
			select {
			case <-w.backlog.full:
			case call = <-w.calls:
			case <-timer.C:
			}
		case call = <-w.calls:
		case <-timer.C:
		}
		w.guard(w.catchUp)
		w.guard(call)
		w.guard(w.share)
	}
}

func (w *watcher) observe() {
	w.run = fmt.Sprintf("%012x", rand.Uint64()>>16)
	w.observer = newObserver(w.base.Agent, w.catalog, w.opts, w.cols, w.rows, w.publish)
	w.observer.released = w.repeat
	if os.Getenv("TMUX") != "" { // tmux drops a bare variable, so one from across ssh needs carrying.
		w.observer.heard = func(v emit.Var) {
			if !w.observer.reader.HasOwnRules() {
				w.announcer.set(v)
			}
		}
	}
}

// guard starts afresh after a panic, which may have left the observer in any state.
func (w *watcher) guard(work func()) {
	if guarded(work) {
		return
	}
	w.faults++
	guarded(func() {
		w.observer = nil
		w.observe()
		w.publish(track.Status{State: emit.Unknown, Reason: "fault", At: w.now, Since: w.now})
	})
}

func (w *watcher) working() bool { return w.observer != nil && w.faults < maxFaults && !w.left }

func (w *watcher) deadline() time.Time {
	if !w.working() {
		return time.Time{}
	}
	return earliest(w.observer.deadline(), earliest(w.repeatAt, w.tidyAt))
}

// do runs a call on the watcher's goroutine, once it has caught up, and says whether that went well and in time.
func (w *watcher) do(patience time.Duration, call func()) bool {
	result, timeout := make(chan bool, 1), time.After(patience)
	select {
	case w.calls <- func() {
		ok := false
		defer func() { result <- ok }()
		call()
		ok = true
	}:
	case <-timeout:
		return false
	}
	select {
	case ok := <-result:
		return ok
	case <-timeout:
		return false
	}
}

func (w *watcher) catchUp() {
	w.spent, w.now = w.backlog.take(w.spent)
	from := 0
	for _, e := range w.spent.entries {
		w.recorder.write(e.at, e.kind, w.spent.data[from:e.end])
		from = e.end
	}
	if !w.working() {
		return
	}
	from = 0
	for _, e := range w.spent.entries {
		w.observer.advance(e.at)
		w.take(e, w.spent.data[from:e.end])
		from = e.end
	}
	w.observer.advance(w.now)
	w.keepHouse(from)
}

func (w *watcher) take(e entry, data []byte) {
	switch e.kind {
	case cast.Output:
		w.observer.output(e.at, data)
		return
	case cast.Input:
		if w.observer.tracker.Input(e.at, data); !bytes.Contains(data, []byte(focusIn)) {
			return
		}
	case cast.Resize:
		w.cols, w.rows, _ = cast.Event{Data: string(data)}.Size()
		w.observer.resize(e.at, w.cols, w.rows)
	}
	// A terminal that has just attached knows no variables yet.
	w.repeatAt = earliest(w.repeatAt, e.at.Add(repeatAfter))
}

func (w *watcher) keepHouse(bytesRead int) {
	if !w.repeatAt.IsZero() && !w.now.Before(w.repeatAt) {
		w.repeatAt = time.Time{}
		w.repeat()
	}
	switch w.untidy += bytesRead; {
	case w.untidy >= tidyBytes && bytesRead > 0:
		w.tidyAt = w.now.Add(tidyAfter)
	case !w.tidyAt.IsZero() && !w.now.Before(w.tidyAt):
		w.untidy, w.tidyAt = 0, time.Time{}
		debug.FreeOSMemory()
	}
}

func (w *watcher) publish(status track.Status) {
	episode := fmt.Sprintf("%s-%d", w.run, status.Episode)
	// What a producer inside has announced is one episode, however many pass it on.
	if inner := w.observer.inner; inner.State == status.State && inner.Episode != "" && strings.HasPrefix(status.Reason, "state:") {
		episode = inner.Episode
	}
	w.base.Cwd = w.link.FollowCwd()
	w.current = infoOf(status, w.base, episode)
	w.announcer.log(w.history.add(status, w.current, w.start))
	if !w.left {
		w.repeat()
		w.share()
	}
}

// repeat announces the current episode.
func (w *watcher) repeat() {
	if w.current.State != "" && !w.suspended && !w.observer.yields() {
		w.announcer.announce(w.current)
	}
}

func (w *watcher) setSuspended(suspended bool) {
	marker := resumedMarker
	if w.suspended = suspended; suspended {
		marker = suspendedMarker
	}
	w.recorder.write(w.now, cast.Marker, []byte(marker))
	w.observer.marker(w.now, marker)
	w.repeat()
}

func (w *watcher) leave(code int, signal syscall.Signal) {
	var remains bool
	if w.working() {
		w.left = true
		w.observer.readScreen(w.now)
		exit, message := describeExit(code, signal)
		_, remains = w.observer.tracker.Leave(w.now, exit, message)
	}
	w.left, w.current.Ended = true, true
	if inner := w.observer.inner; remains && (!inner.Ended || inner.State != w.current.State) {
		w.announcer.announce(w.current)
	} else if w.current.State != "" {
		w.announcer.clear()
	}
	if err := w.recorder.close(); err != nil {
		w.link.Insert(fmt.Appendf(nil, "aw: %v\r\n", err))
	}
	w.recorder = nil
	w.share()
}

func describeExit(code int, signal syscall.Signal) (track.Exit, string) {
	asked := []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE}
	switch {
	case slices.Contains(asked, signal), signal == 0 && slices.Contains(asked, syscall.Signal(code-128)):
		return track.Stopped, ""
	case signal != 0:
		return track.Failed, "killed by a signal: " + signal.String()
	case code != 0:
		return track.Failed, fmt.Sprintf("exited with code %d", code)
	}
	return track.Clean, ""
}
