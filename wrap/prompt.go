package wrap

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"aw/wrap/internal/cast"
)

const (
	// MaxPrompt is the largest prompt, in bytes.
	MaxPrompt = 256 << 10
	// maxTyped is the longest line that a terminal in line mode takes whole, on macOS.
	maxTyped = 1000
	// Agents take an Enter that comes soon after a paste for part of it.
	enterAfter = 300 * time.Millisecond
	// handsOff is how long the user must have left the keyboard alone.
	handsOff   = 500 * time.Millisecond
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// cleanPrompt keeps text from acting as keys.
func cleanPrompt(text string) (string, error) {
	text = strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	control := strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the prompt is empty")
	case len(text) > MaxPrompt:
		return "", fmt.Errorf("the prompt is over %d KiB; put it in a file and name that", MaxPrompt>>10)
	case !utf8.ValidString(text):
		return "", errors.New("the prompt is not UTF-8; convert it")
	case control >= 0:
		r, _ := utf8.DecodeRuneInString(text[control:])
		return "", fmt.Errorf("the prompt holds the control character %q, which would act as a key; remove it", r)
	}
	return text, nil
}

// prompt pastes text and submits it, looking before each step for a dialog or the user's hands.
func (w *watcher) prompt(ctx context.Context, text string) response {
	text, err := cleanPrompt(text)
	if err != nil {
		return response{Error: err.Error()}
	}
	w.prompting.Lock()
	defer w.prompting.Unlock()
	var lastKey time.Time
	answer := w.promptStep(func() string { lastKey = w.observer.tracker.LastKey(); return "" })
	if answer.Error != "" {
		return answer
	}
	if time.Sleep(handsOff - time.Since(lastKey)); ctx.Err() != nil {
		return response{Error: ctx.Err().Error()}
	}
	if answer = w.promptStep(func() string {
		refusal := w.paste(text, lastKey)
		lastKey = w.now
		return refusal
	}); answer.Error != "" {
		return answer
	}
	time.Sleep(enterAfter + time.Duration(len(text))*5*time.Microsecond)
	return w.promptStep(func() string { return w.submit(lastKey) })
}

func (w *watcher) promptStep(step func() (refusal string)) response {
	refusals := make(chan string, 1)
	if failure := w.call(func() {
		w.observer.readScreen(w.now)
		refusals <- step()
	}); failure != "" {
		return response{Error: failure}
	}
	refusal := <-refusals
	return response{Error: refusal, Refused: refusal != ""}
}

func (w *watcher) paste(text string, lastKey time.Time) (refusal string) {
	tracker, bracketed := w.observer.tracker, w.observer.screen.Snapshot().BracketedPaste
	switch {
	case w.suspended || !w.working():
		return "aw cannot see its screen just now"
	case tracker.InDialog():
		return "it is waiting in a dialog or a menu, where text could approve something; answer it first"
	case tracker.Drafting(w.now) || tracker.LastKey().After(lastKey):
		return "a draft is being typed into it; send or clear that first"
	case bracketed:
		return w.send(pasteStart + strings.ReplaceAll(text, "\n", "\r") + pasteEnd)
	case len(text) > maxTyped || strings.ContainsAny(text, "\n\t"):
		return fmt.Sprintf("it does not take pastes, so a prompt must be one line of up to %d bytes, with no tab", maxTyped)
	}
	return w.send(text)
}

func (w *watcher) submit(pastedAt time.Time) (refusal string) {
	switch tracker := w.observer.tracker; {
	case tracker.InDialog():
		return "a dialog opened as the prompt was pasted; it was not submitted"
	case tracker.LastKey().After(pastedAt):
		return "a key was pressed as the prompt was pasted; it is in the draft, not submitted"
	}
	return w.send("\r")
}

func (w *watcher) send(keys string) (refusal string) {
	if err := w.link.Send([]byte(keys)); err != nil {
		return err.Error()
	}
	w.recorder.write(w.now, cast.Input, []byte(keys))
	w.observer.tracker.Input(w.now, []byte(keys))
	return ""
}
