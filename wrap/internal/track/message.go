package track

import (
	"cmp"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// message is one source's account of what the agent asks for.
type message struct {
	text   string
	detail detect.Detail
}

func (m message) beats(other message) bool {
	return m.text != "" && (other.text == "" || m.detail > other.detail)
}

// or returns the better of two messages, and m if they are as good.
func (m message) or(other message) message {
	if other.beats(m) {
		return other
	}
	return m
}

func (v view) dialogMessage() message {
	if !v.sign.isDialog() {
		return message{}
	}
	return message{v.sign.Message, v.sign.Detail}
}

// bestMessage is the best that the reports and the screen say of a request.
func (e evidence) bestMessage() message { return e.reports.told.or(e.dialogMessage()) }

// wording is the message of a wait. Its sources speak at different moments, and only a better one replaces it.
type wording struct {
	message
	// onScreen is the dialog's own, as it was last drawn.
	onScreen message
	// wasAnswered says that the user has answered, so the next subject is that of a request which was queued behind.
	wasAnswered bool
}

func (w wording) after(e evidence) wording {
	w.wasAnswered = w.wasAnswered || e.news.chose
	if drawn := e.dialogMessage(); drawn.text != "" && drawn != w.onScreen {
		w = w.with(drawn)
		w.onScreen = drawn
	}
	if e.news.report.Source == detect.FromState {
		w.text = cmp.Or(e.news.told.text, w.text) // A script may change its mind.
	}
	return w.with(e.news.told)
}

func (w wording) with(m message) wording {
	isNext := w.wasAnswered && m.text != "" && m.detail >= detect.PartShown
	if isNext || m.beats(w.message) {
		w.message, w.wasAnswered = m, w.wasAnswered && !isNext
	}
	return w
}

// briefed words the message of a turn's outcome, unless a script has chosen the words.
func briefed(status Status, source detect.Source) Status {
	if source != detect.FromState && status.State != emit.Waiting {
		status.Message = detect.Brief(status.State, status.Message, !status.Until.IsZero())
	}
	return status
}
