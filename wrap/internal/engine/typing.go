package engine

import "time"

// Typing describes where keys would go, as of the last reading of the screen.
type Typing struct {
	// Stale says that there has been output since. A Look cures that, unless MidFrame is set.
	Stale, MidFrame bool
	InDialog        bool
	// CatchingUp says that the program was stopped or held up, and is being given time to repaint.
	CatchingUp bool
	// Drafting says that the user has begun a prompt and not sent it.
	Drafting    bool
	LastKey     time.Time
	TakesPastes bool

	// PromptKnown says that the agent's own rules describe its prompt.
	PromptKnown bool
	PromptShown bool
	// Boxed says that the prompt on the screen is a box, which stays while the agent works. Otherwise it is a bare line,
	// or was found only by the echo of the keys.
	Boxed bool
	// Box is all that the prompt holds, which may be a placeholder. Draft is the part before the cursor.
	Box, Draft string
}

// Typing says where keys would go now.
func (e *Engine) Typing(now time.Time) Typing {
	evidence := e.frames.evidence
	// Until the agent's own box has been seen, the reader accepts any prompt, such as a login screen's or a shell's.
	shown := evidence.Prompt && (!e.reader.KnowsPrompt() || e.reader.HasSeenOwnPrompt())
	return Typing{
		Stale: !e.frames.firstUnread.IsZero(), MidFrame: e.screen.MidFrame(),
		InDialog: e.tracker.InDialog(), CatchingUp: e.tracker.IsSuspended(), Drafting: e.tracker.Drafting(now), LastKey: e.tracker.LastKey(), TakesPastes: e.frames.takesPastes,
		PromptKnown: e.reader.KnowsPrompt(), PromptShown: shown, Boxed: shown && evidence.WholeBox,
		Box: evidence.Box, Draft: evidence.Draft,
	}
}

// Starting says that a line was sent, and that it is too early to tell what comes of it.
func (e *Engine) Starting() bool { return e.tracker.Starting() }

// ShowsTurnOf says that a turn will be seen to follow a prompt. That needs a program which has rules of its own or
// reports its state, and a prompt that is not a command, since a command may start no turn.
func (e *Engine) ShowsTurnOf(prompt string) bool {
	return (e.reader.HasOwnRules() || e.hasReported) && !e.reader.Keys().IsCommand(prompt)
}
