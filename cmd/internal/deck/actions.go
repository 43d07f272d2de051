package deck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"aw/cmd/internal/roster"
	"aw/emit"
)

const (
	// actWithin is how long an agent or a host has to do what the user asked.
	actWithin = 20 * time.Second
	// linger is how long a deck that has done its job stays. That shows what was done, gives the agent time to ask
	// again, and catches a key that is held or pressed twice, which would otherwise reach the pane behind.
	linger = 700 * time.Millisecond
)

// answerOf is the word that a key says to a dialog, or "".
func answerOf(key string) string {
	if len(key) == 1 && key >= "1" && key <= "9" {
		return key
	}
	return map[string]string{"y": "yes", "n": "no"}[key]
}

// press hands the guard a key that answers or interrupts.
func (t *top) press(in input) {
	if why := t.refusal(in); why != "" {
		t.remark, t.guard.typedAt = remark{neutral, why}, in.at
	} else if isAlone := t.guard.isAlone(in.at); t.guard.press(in) {
		t.remark = remark{}
	} else if isAlone {
		t.remark = remark{neutral, "Not yet: read it, then press " + in.name + " again."}
	} else {
		t.remark = remark{neutral, "Nothing sent: press the key alone."}
	}
}

// refusal says why a key cannot act on what is on the screen, however long that has been there.
func (t *top) refusal(in input) string {
	r, found := t.chosen()
	word, dialog, seen := answerOf(in.name), t.preview.view.Dialog, t.guard.sight
	switch {
	case !found:
		return "No agent is chosen."
	case r.Wrapper == nil:
		return sentence(whyUnreachable(r))
	case t.busy[r.Key]:
		return "Still at it…"
	case seen.row != r.Key, dialog != nil && seen.episode != "" && seen.episode != dialog.Episode:
		return "Nothing sent: it has just changed."
	case word == "":
		return ""
	case dialog == nil:
		return r.Label() + " shows nothing to answer."
	case !slices.Contains(dialog.Answers, word):
		return "Nothing sent: it takes no " + word + " from here."
	case seen.episode == "", word != "no" && !seen.whole:
		return "Nothing sent: it is not shown whole."
	}
	return ""
}

// act carries out a key that the guard has let through. The episode is the one that was last drawn, never a later one.
func (t *top) act(ctx context.Context, in input) {
	if why := t.refusal(in); why != "" {
		t.remark = remark{neutral, why}
		return
	}
	r, _ := t.chosen()
	word, episode := answerOf(in.name), t.guard.sight.episode
	if t.pinned = true; word == "" {
		t.browsed = true
		t.start(ctx, r, "Interrupting "+r.Label()+"…", r.Wrapper.Interrupt, t.says("Interrupted "+r.Label()+"."))
		return
	}
	t.start(ctx, r, "Answering "+r.Label()+"…", func(ctx context.Context) error { return r.Wrapper.Answer(ctx, word, episode) }, func(err error) {
		if err != nil {
			return
		}
		t.remark = remark{good, fmt.Sprintf("Said %s to %s.", word, r.Label())}
		t.moveOn(r)
		// After a no, the user may well have something to say.
		if t.browsed = t.browsed || word == "no"; t.once && !t.browsed {
			t.closeAt = time.Now().Add(linger)
		}
	})
}

// moveOn lets the choice go to whoever needs the user next, unless the user has moved it meanwhile.
func (t *top) moveOn(from roster.Row) {
	if t.choice == from.Key && t.entry == nil {
		t.pinned = false
	}
}

// start does something to a row in the background. A failure is shown, and keeps the deck open.
func (t *top) start(ctx context.Context, r roster.Row, meanwhile string, do func(context.Context) error, then func(error)) {
	t.busy[r.Key], t.remark = true, remark{neutral, meanwhile}
	go func() {
		limited, cancel := context.WithTimeout(ctx, actWithin)
		defer cancel()
		err := do(limited)
		t.send(ctx, func() {
			delete(t.busy, r.Key)
			if t.remark = (remark{}); err != nil {
				t.remark, t.afterwards, t.browsed = remark{bad, r.Label() + ": " + err.Error()}, nil, true
			}
			then(err)
			if next := t.afterwards; next != nil && len(t.busy) == 0 {
				t.afterwards = nil
				next()
			}
		})
	}()
}

func (t *top) says(success string) func(error) {
	return func(err error) {
		if err == nil {
			t.remark = remark{good, success}
		}
	}
}

func (t *top) focus(ctx context.Context) {
	r, found := t.chosen()
	if !found {
		return
	}
	t.pinned = true
	// A terminal closes its overlay as soon as the user has arrived.
	t.whenDone(func() {
		go func() {
			err := roster.Focus(ctx, r)
			t.send(ctx, func() {
				if err != nil {
					t.remark = remark{bad, err.Error()}
				} else if t.once {
					t.quit()
				}
			})
		}()
	})
}

func (t *top) quit() { t.whenDone(func() { t.ended = true }) }

// whenDone leaves only once what is under way has worked, so that no failure is lost. Asked again, it does not wait.
func (t *top) whenDone(leave func()) {
	if len(t.busy) > 0 && t.afterwards == nil {
		t.afterwards, t.remark = leave, remark{neutral, "Leaving once that is done…"}
		return
	}
	t.afterwards = nil
	leave()
}

func (t *top) markUnread(ctx context.Context) {
	r, found := t.chosen()
	if !found || t.busy[r.Key] {
		return
	}
	t.pinned = true
	t.start(ctx, r, "", func(ctx context.Context) error {
		switch {
		case r.Shown(time.Now()) != emit.Idle:
			return errors.New("only what is idle can be marked unread")
		case r.Spot != nil:
			return r.Spot.Pane.Control.MarkUnread(ctx, r.Spot.Record)
		}
		return r.Wrapper.MarkUnread()
	}, t.says("Marked "+r.Label()+" unread."))
}
