package track

import (
	"time"

	"aw/wrap/internal/detect"
)

const (
	// fillTime is how long a program may go on filling in a dialog that it has drawn.
	fillTime = time.Second
	// reflowTime is how long it may take to draw one again for another size.
	reflowTime = 2 * time.Second
)

// Dialog is the form that a wait is about, as the user could first read it.
type Dialog struct {
	// Form is nil while the screen has shown none.
	Form *detect.Form
	// DrawnAt is when it came. A key since then has gone to it.
	DrawnAt time.Time
	// Request is the form's as it is now. A resize can change it.
	Request string

	subject message
	// wasAnswered says that a key may have chosen something in it.
	wasAnswered bool
}

// Dialog returns the dialog of the present wait. It is the zero value in any other state.
func (t *Tracker) Dialog() Dialog {
	p, _ := t.phase.(asking)
	return p.dialog
}

// LastTouch returns when the user last did something that the program may answer with a repaint.
func (t *Tracker) LastTouch() time.Time { return latest(t.user.keyAt, t.view.disturbedAt) }

func (e evidence) newDialog() Dialog {
	form := e.screen.Form
	if form == nil {
		return Dialog{}
	}
	return Dialog{Form: form, DrawnAt: e.formAt, subject: e.dialogMessage(), Request: form.Request}
}

// after follows the dialog through an event. If another has taken its place, it also returns from when that is believed.
func (d Dialog) after(e evidence) (_ Dialog, replacedAt time.Time) {
	form, subject := e.screen.Form, e.dialogMessage()
	// A message that only tells more than before, or another part of a long command, is about the same thing.
	sameSubject := subject == d.subject || subject.detail > d.subject.detail ||
		subject.detail == detect.PartShown && d.subject.detail == detect.PartShown
	d.wasAnswered = d.wasAnswered || e.news.chose
	switch {
	case form == nil:
	case d.Form == nil:
		d = e.newDialog()
	case form.Request != d.Request && d.wasAnswered:
		return d, after(drawTime, e.formAt)
	case e.now.Sub(d.DrawnAt) < fillTime && sameSubject && e.user.keyAt.Before(d.DrawnAt):
		d.Form, d.Request, d.subject = form, form.Request, subject
	case form.Request == d.Request, sameSubject, e.formAt.Sub(e.disturbedAt) < reflowTime:
		d.Request, d.subject = form.Request, subject
	default:
		return d, after(drawTime, e.formAt)
	}
	return d, never
}
