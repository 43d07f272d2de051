package wrap

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
)

// MaxPrompt is the largest prompt, in bytes.
const MaxPrompt = control.MaxPrompt

// answerWithin is how long a request that has one answer waits for it.
const answerWithin = 6 * time.Second

var (
	// ErrExited says that the agent left before it did what was waited for.
	ErrExited = control.ErrExited
	// ErrRefused says that a prompt was not submitted, because that was not safe or the agent did not take it.
	ErrRefused = control.ErrRefused

	errSilent = errors.New("its wrapper does not answer; if it was stopped with Ctrl-Z, resume it")
)

func ask[Answer any](a Agent, request func(control.Client, context.Context) (Answer, error)) (Answer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWithin)
	defer cancel()
	answer, err := request(a.client(), ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errSilent
	}
	return answer, err
}

// Read returns the agent's screen as text, behind up to 500 of the lines that have scrolled off it.
func (a Agent) Read(linesAbove int) (string, error) {
	lines, err := ask(a, func(c control.Client, ctx context.Context) ([]string, error) { return c.Read(ctx, linesAbove) })
	if text := strings.TrimRight(control.Text(strings.Join(lines, "\n")), "\n"); text != "" {
		return text + "\n", err
	}
	return "", err
}

// Reply has the Text of what an agent said, and a Doubt if that may not be the whole of it as it was written.
type Reply = control.Reply

// LastReply returns what the agent said at the end of its last turn. It fails if that turn has not ended, or has no reply.
func (a Agent) LastReply() (reply Reply, err error) {
	err = patiently(context.Background(), func(ctx context.Context) error {
		reply, err = a.client().LastReply(ctx)
		return err
	})
	return reply, err
}

// Wait blocks until the agent is in one of the states or, with none, until it no longer works.
func (a Agent) Wait(ctx context.Context, states ...emit.State) (emit.Info, error) {
	last := a.Info
	err := a.client().Await(ctx, func(now control.Status) bool {
		if last = now.Info; len(states) == 0 {
			return hasStopped(now)
		}
		return !now.Starting && !now.Outdated && slices.Contains(states, now.State) && (!now.Ended || now.State.Spec().UntilSeen)
	})
	return last, describeTimeOut(err, "timed out")
}

func hasStopped(now control.Status) bool {
	return !now.Starting && !now.Outdated && !now.Ended && now.State != emit.Working && now.State != emit.Unknown
}

// Prompt pastes text into the agent and submits it, and returns once the agent has taken it. With wait, it first lets
// a turn that is under way end, and returns once the prompt's own turn has stopped.
//
// Nothing is submitted after ctx has ended. If the prompt was taken before that, the error says so.
func (a Agent) Prompt(ctx context.Context, text string, wait bool) (emit.Info, error) {
	return a.prompt(ctx, control.Prompt{Text: text, OwnTurn: wait}, wait)
}

// PromptWhenFree is Prompt, but first lets the agent's turn end, dialogs and all, and a limit reset.
func (a Agent) PromptWhenFree(ctx context.Context, text string, wait bool) (emit.Info, error) {
	return a.prompt(ctx, control.Prompt{Text: text, OwnTurn: true, WhenFree: true}, wait)
}

func (a Agent) prompt(ctx context.Context, prompt control.Prompt, wait bool) (_ emit.Info, err error) {
	if prompt.Text, err = control.CleanPrompt(prompt.Text); err != nil {
		return emit.Info{}, err
	}
	last, wrapper, ifLate := a.Info, a.client(), "timed out; the prompt was not submitted"
	// A wrapper of version 0 would send the text at once, to an agent that is not ready for it or in the middle of a turn.
	err = wrapper.Await(ctx, func(now control.Status) bool {
		last = now.Info
		// Prompts take turns in the wrapper, so one that waited there for hours would hold up the others.
		isHeld := prompt.WhenFree && (now.State == emit.Waiting || now.State == emit.Limited)
		return !now.Starting && !isHeld && (!prompt.OwnTurn || now.State != emit.Working)
	})
	if err != nil {
		return last, describeTimeOut(err, ifLate)
	}
	err = wrapper.Prompt(ctx, prompt, func(now control.Status) bool {
		last, ifLate = now.Info, "timed out after the prompt was taken"
		return !wait || hasStopped(now)
	})
	return last, describeTimeOut(err, ifLate)
}

// describeTimeOut gives a time-out a message, unless the wrapper has given it one.
func describeTimeOut(err error, message string) error {
	if _, fromWrapper := errors.AsType[control.Error](err); errors.Is(err, context.DeadlineExceeded) && !fromWrapper {
		return control.Error{Kind: err, Message: message}
	}
	return err
}
