// Package report delivers what an agent's hooks and `aw state` say. It goes to the wrapper of the pane if there is one,
// and otherwise straight to the terminal.
package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/payload"
)

const (
	// maxMessage is as much as is announced.
	maxMessage = 1000
	// answerWithin is how long a report waits for its wrapper.
	answerWithin = 3 * time.Second
	// leaveWithin is enough to write a report to a wrapper that is stopped.
	leaveWithin = 100 * time.Millisecond
)

// State reports a state word. The agent's name may be empty.
func State(state emit.State, agent, message string) error {
	message = emit.Line(message, maxMessage)
	from := findCallers()
	if told, err := tellWrapper(func(ctx context.Context, wrapper control.Client) error {
		return wrapper.ReportState(ctx, control.StateReport{Origin: from.origin(), State: state, Message: message})
	}); told {
		return err
	}
	return announce(stateNotes, from, agent, func(*detect.Conversation) (detect.Report, bool) {
		return detect.StateReport(state, message), true
	})
}

// Hook reports an agent's own payload, which is the first JSON value of source.
func Hook(agent string, source io.Reader, rulesDir string) error {
	event, long, err := payload.ReadWithTexts(source)
	if err != nil {
		return err
	}
	agent, from := strings.ToLower(agent), findCallers()
	if told, err := tellWrapper(func(ctx context.Context, wrapper control.Client) error {
		return wrapper.ReportHook(ctx, control.HookReport{Origin: from.origin(), Agent: agent, Payload: event, LongTexts: long})
	}); told {
		return err
	}
	catalog := detect.Open(rulesDir)
	hooks := catalog.Hooks(agent)
	if len(hooks.Events) == 0 {
		return fmt.Errorf("%q has no hook rules; use aw state, or see aw rules", agent)
	}
	return announce(hookNotes, from, agent, func(c *detect.Conversation) (detect.Report, bool) {
		report, ok := c.Hear(hooks, event, detect.SwitchAlways, time.Now())
		if report.Says == detect.Error && report.Message != "" {
			report = catalog.Reader(agent).Refine(report)
		}
		return report, ok
	})
}

// tellWrapper says whether this pane has a wrapper. The variable alone does not prove that:
// a tmux that a wrapped agent starts hands it on to its own panes, and may outlive the wrapper.
func tellWrapper(tell func(context.Context, control.Client) error) (told bool, err error) {
	socket := control.Socket(os.Getenv(control.SocketVariable))
	if socket == "" {
		return false, nil
	}
	stopped, limit := socket.Stopped(), answerWithin
	if stopped {
		// It cannot say whose report this is. One from a process below it is left in its socket, for when it goes on.
		if limit = leaveWithin; !socket.IsAncestor() {
			return false, nil
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	if err = tell(ctx, socket.Client()); stopped && errors.Is(err, context.DeadlineExceeded) {
		return true, nil
	}
	return !errors.Is(err, control.ErrExited) && !errors.Is(err, control.ErrOtherPane), err
}
