package wrap

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
)

// answerWithin is how long a request waits for the watcher.
const answerWithin = 3 * time.Second

// serve answers one request, on the connection's own goroutine.
func (w *watcher) serve(ctx context.Context, r request, reply func(any) error) {
	var answer response
	switch r.Op {
	case askChanges:
		answer.Error = w.call(func() {})
		r.Follow = true
	case askPrompt:
		answer = w.prompt(ctx, r.Text)
	default:
		answer = w.answer(r)
	}
	if r.Follow && answer.Error == "" {
		w.followers.follow(ctx, reply)
	} else {
		_ = reply(answer) // A client that has gone needs no answer.
	}
}

// call runs on the watcher and shares what it changed. It returns the text of a failure.
func (w *watcher) call(call func()) string {
	if !w.do(answerWithin, func() { call(); w.share() }) {
		return "its wrapper is too busy to answer; try again"
	}
	return ""
}

func (w *watcher) answer(r request) response {
	answers := make(chan response, 1)
	if failure := w.call(func() { answers <- w.handle(r) }); failure != "" {
		return response{Error: failure}
	}
	return <-answers
}

func (w *watcher) handle(r request) (answer response) {
	switch r.Op {
	case askStanding:
		now := w.standing()
		now.Cwd = emit.Info{Cwd: w.link.FollowCwd()}.Clean().Cwd
		answer.Standing, answer.Place = &now, place()
	case askScreen:
		answer.Lines = slices.Concat(w.observer.screen.Above(r.Above), w.observer.screen.Snapshot().Lines)
	case askWhy:
		explanation := w.history.explain(w.observer)
		explanation.Info = w.standing().Info
		answer.Explanation = &explanation
	case askFocus:
		w.announcer.set(emit.Var{Name: "aw_focus", Value: r.Text})
	case tellState:
		w.recorder.write(w.now, cast.Marker, fmt.Appendf(nil, "%s %s %s", reportMarker, r.State, r.Text))
		w.observer.report(w.now, detect.StateReport(r.State, r.Text))
	case tellHook:
		if w.isReporter(r.Lineage) {
			w.recorder.write(w.now, cast.Marker, fmt.Appendf(nil, "%s %s", hookMarker, r.Payload))
			w.observer.hook(w.now, r.Agent, r.Payload)
		}
	default:
		answer.Error = fmt.Sprintf("its wrapper is an older aw, which cannot %s; restart the agent", r.Op)
	}
	return answer
}

// isReporter turns away the hooks of an agent that the wrapped one has started, which inherits its socket.
func (w *watcher) isReporter(lineage []int) bool {
	if len(lineage) == 0 {
		return true
	}
	// Above the agent are the wrapper's own processes, which a hook run by a wrapped script has as its runner.
	if agent := slices.Index(lineage, w.link.Pid()); agent >= 0 && slices.Contains(lineage[1:agent+1], w.reporter) {
		return false
	}
	w.reporter = lineage[0]
	return true
}

func (w *watcher) standing() standing {
	now := standing{Info: w.current, PID: w.link.Pid(), Starting: w.working() && w.observer.tracker.Starting()}
	if now.State == "" {
		now.Info, now.Starting = w.base.Clean(), !w.left
		now.State, now.Since, now.Fresh, now.Ended = emit.Unknown, w.start.Unix(), true, w.left
	}
	return now
}

// place is what finds this wrapper's pane.
func place() map[string]string {
	found := map[string]string{}
	for _, name := range []string{"TMUX", "TMUX_PANE", "KITTY_PID", "KITTY_WINDOW_ID", "KITTY_LISTEN_ON", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET"} {
		if value := os.Getenv(name); value != "" {
			found[name] = value
		}
	}
	return found
}
