package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/screen"
	"aw/wrap/internal/track"
)

// beforeTurn is how long before aw saw a turn begin the agent may have stored all of it.
const beforeTurn = 2 * time.Second

// LastTurn is what the engine knows of the latest turn's reply.
type LastTurn struct {
	Began time.Time
	// Prompt is the start of its prompt, if the user's keys have told.
	Prompt string
	// Told is the reply as a hook gave it. Unless IsExact, it may hold earlier words of the turn too.
	Told    string
	IsExact bool
	// WasStopped says that it did not end in done.
	WasStopped bool
	// CouldTell says that the agent has hooks, but none has reported.
	CouldTell bool
	// Screen is all that the screen shows, and Shown the part of it and of its history that seems to be the reply.
	Screen     []string
	Shown      string
	Transcript detect.Transcript

	isOpen bool
}

func (t *LastTurn) noteHook(report detect.Report) {
	if report.Says == detect.Done {
		t.Told, t.IsExact = report.Message, report.Detail == detect.Exact
	}
}

// noteStatus forgets a reply once another turn or conversation has begun.
func (t *LastTurn) noteStatus(status track.Status, prompt string) {
	switch state := status.State; {
	case status.Fresh, !t.isOpen && (state == emit.Working || state == emit.Error || state == emit.Limited):
		*t = LastTurn{Began: status.At.Add(-beforeTurn), Prompt: prompt, isOpen: state == emit.Working}
	case !t.isOpen && state == emit.Done: // The turn was too short to show as working.
		t.Prompt, t.WasStopped = prompt, false
	case t.isOpen && state != emit.Working && state != emit.Waiting && state != emit.Unknown:
		t.isOpen, t.WasStopped = false, state != emit.Done
	}
}

// LastTurn changes nothing.
func (e *Engine) LastTurn() LastTurn {
	t := e.lastTurn
	t.Screen, t.Transcript = e.Lines(), e.reader.Transcript()
	t.CouldTell = len(e.hooks) == 0 && len(e.config.Catalog.Hooks(e.config.Agent).Events) > 0
	t.Prompt = cmp.Or(e.tracker.LastPrompt().Text, t.Prompt) // A turn goes on with a prompt that was queued.
	if found, _ := e.reader.Reply(e.screen, screen.MaxHistory); len(found.Text) > 0 {
		t.Shown = strings.Join(found.Text, "\n")
		return t
	}
	lines := t.Screen
	if !e.screen.IsAlternate() {
		lines = slices.Concat(e.Above(screen.MaxHistory), lines)
	}
	// With no rule for a reply, it is all that has come since the prompt's echo.
	for y, line := range slices.Backward(lines) {
		if before, _, found := strings.Cut(line, t.Prompt); found && t.Prompt != "" && detect.FirstLine(strings.Trim(before, "❯› ")) == "" {
			lines = lines[y+1:]
			break
		}
	}
	t.Shown = strings.Join(lines, "\n")
	return t
}
