package engine

import (
	"crypto/sha256"
	"fmt"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/screen"
)

// Dialog describes a wait as the screen shows it at this moment, even if the rules have yet to read that screen.
type Dialog struct {
	// Episode is that of the wait. It is empty if the program does not wait.
	Episode string
	// Form is nil unless the screen shows a dialog that can be answered.
	Form *detect.Form
	// ID names the form by its episode and its exact text.
	ID string
	// IsFirst says that the form is still the one that the episode was announced for.
	IsFirst bool
	// IsRead says that the rules have read this very screen, and that it is not half drawn.
	IsRead bool
	// Highlighted is the index of the option that Enter would choose, or -1 if that cannot be told.
	Highlighted int
	// DrawnAt is when the episode's dialog came.
	DrawnAt time.Time
	// LastKey is when a key was last pressed, and LastTouch when the user last did anything, such as moving the mouse.
	LastKey, LastTouch time.Time
}

// Dialog says what the program asks now. It changes nothing.
func (e *Engine) Dialog() Dialog {
	d := Dialog{Highlighted: -1, LastKey: e.tracker.LastKey(), LastTouch: e.tracker.LastTouch()}
	if e.tracker.Status().State != emit.Waiting {
		return d
	}
	d.Episode = e.changes[len(e.changes)-1].Episode
	first, read := e.tracker.Dialog(), e.frames.evidence.Form
	if first.Form == nil || read == nil {
		return d
	}
	if d.Form = e.reader.Form(e.screen.Snapshot()); d.Form == nil {
		return d
	}
	digest := sha256.Sum256([]byte(d.Form.Text))
	d.ID, d.DrawnAt = fmt.Sprintf("%s/%x", d.Episode, digest[:8]), first.DrawnAt
	d.IsFirst = d.Form.Text == first.Form.Text || d.Form.Cols != first.Form.Cols && d.Form.Words == first.Form.Words
	d.IsRead = d.Form.Text == read.Text && d.Form.Below == read.Below && first.Request == read.Request && !e.screen.MidFrame()
	d.Highlighted = e.highlighted(d.Form.Options)
	return d
}

// highlighted finds the one option that has a mark. Where none has, it finds the one whose colours differ from all the others'.
func (e *Engine) highlighted(options []detect.Option) int {
	if marked := onlyOne(options, func(o detect.Option) bool { return o.Marked }); marked >= 0 || len(options) < 3 {
		return marked
	}
	counts := map[screen.Style]int{}
	style := func(o detect.Option) screen.Style { return e.screen.StyleAt(o.Column, o.Row) }
	for _, option := range options {
		counts[style(option)]++
	}
	return onlyOne(options, func(o detect.Option) bool { return counts[style(o)] == 1 })
}

// onlyOne returns the index of the option that fits, or -1 if none does or several do.
func onlyOne(options []detect.Option, fits func(detect.Option) bool) int {
	found := -1
	for i, option := range options {
		switch {
		case !fits(option):
		case found >= 0:
			return -1
		default:
			found = i
		}
	}
	return found
}

// ShowsForm says that a dialog which can be answered has been drawn since the screen was last read, or before.
func (e *Engine) ShowsForm() bool { return e.reader.ShowsForm(e.screen.Snapshot()) }

// CanAnswer says that the agent's rules have keys for some dialog.
func (e *Engine) CanAnswer() bool { return e.reader.CanAnswer() }

// InterruptKeys returns the keys that stop a turn, if the agent's rules know them.
func (e *Engine) InterruptKeys() []detect.Keypress { return e.reader.Keys().Interrupt }

// ShowsWork says that the last screen which was read has a busy sign.
func (e *Engine) ShowsWork() bool {
	_, _, agrees := e.tracker.Corroboration()
	return agrees && e.tracker.Status().State == emit.Working
}

// Styled returns the screen's lines in their colours, and its width.
func (e *Engine) Styled() (lines []string, cols int) {
	return e.screen.Styled(), e.screen.Snapshot().Cols
}
