package deck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/roster"
	"aw/emit"
	"aw/wrap"
)

// entry is a line that the user is typing. It keeps to the row that it was opened for, whatever happens to the list.
type entry struct {
	label  string
	editor *editor
	submit func(ctx context.Context)
	// isProse says that the text may have several lines.
	isProse bool
	// sending says that it has been submitted, and stays on the screen until that has worked.
	sending bool
}

func (t *top) typeLine(ctx context.Context, in input) {
	e := t.entry
	isFilter := e.editor == &t.filter
	switch {
	case in.name == "esc", in.name == "ctrl+c":
		if t.entry = nil; isFilter {
			t.filter = editor{}
		}
	case e.sending:
		t.remark = remark{neutral, "Sending…"}
	case in.name == "enter", in.name == "ctrl+j" && !e.isProse:
		e.submit(ctx)
	case isFilter && in.text == "" && in.name != "home" && in.name != "end" && t.navigate(in):
	case len(e.editor.text())+len(in.text) > wrap.MaxPrompt:
		t.remark = remark{bad, fmt.Sprintf("That was left out: a prompt can be %d KiB at most.", wrap.MaxPrompt>>10)}
	default:
		e.editor.edit(in)
	}
}

func (t *top) openFilter() {
	t.entry = &entry{label: "filter", editor: &t.filter, submit: func(context.Context) { t.entry = nil }}
}

// typable returns the chosen row if it has a wrapper, and else says why not.
func (t *top) typable() (roster.Row, bool) {
	r, found := t.chosen()
	if found && r.Wrapper == nil {
		t.remark = remark{neutral, sentence(whyUnreachable(r))}
	}
	return r, found && r.Wrapper != nil
}

// sendLine closes the line once its text has been taken. Otherwise the text stays, to be changed or tried again.
func (t *top) sendLine(ctx context.Context, r roster.Row, success string, do func(context.Context, string) error, then func(error)) {
	e, text := t.entry, t.entry.editor.text()
	if strings.TrimSpace(text) == "" {
		t.entry = nil
		return
	}
	e.sending = true
	t.start(ctx, r, "Sending…", func(ctx context.Context) error { return do(ctx, text) }, func(err error) {
		if e.sending = false; err == nil && t.entry == e {
			t.entry = nil
		}
		t.says(success)(err)
		then(err)
	})
}

func (t *top) openRename() {
	r, ok := t.typable()
	if !ok {
		return
	}
	t.pinned = true
	t.entry = &entry{label: "rename " + r.Label(), editor: &editor{}, submit: func(ctx context.Context) {
		rename := func(_ context.Context, name string) error { return r.Wrapper.Rename(strings.TrimSpace(name)) }
		t.sendLine(ctx, r, "Renamed.", rename, func(error) {})
	}}
}

// openPrompt opens a line for a prompt. At a dialog, the prompt follows a no to that very dialog.
func (t *top) openPrompt(in input) {
	r, ok := t.typable()
	switch {
	case !ok:
		return
	case t.guard.sight.row != r.Key || !t.guard.isAlone(in.at):
		t.guard.typedAt = in.at // It is a letter of a word that was meant for another pane.
		return
	case t.busy[r.Key]:
		t.remark = remark{neutral, "Still at it…"}
		return
	}
	label, refuses := "to "+r.Label(), ""
	if dialog := t.preview.view.Dialog; dialog != nil {
		if !slices.Contains(dialog.Answers, "no") {
			t.remark = remark{neutral, "It takes no prompt until it has its answer."}
			return
		}
		if t.refusal(input{name: "n"}) != "" || !t.guard.hasSeen(in.at) {
			t.remark, t.guard.typedAt = remark{neutral, "Not yet: read it, then press r again."}, in.at
			return
		}
		label, refuses = "no, and tell "+r.Label(), t.guard.sight.episode
	}
	if t.drafts[r.Key] == nil {
		t.drafts[r.Key] = &editor{}
	}
	e := &entry{label: label, editor: t.drafts[r.Key], isProse: true}
	e.submit = func(ctx context.Context) {
		hasRefused := false
		t.sendLine(ctx, r, "Sent to "+r.Label()+".", func(ctx context.Context, text string) (err error) {
			if refuses != "" {
				if err := r.Wrapper.Answer(ctx, "no", refuses); err != nil {
					return fmt.Errorf("%w. Esc keeps your text for the next r", err)
				}
				hasRefused = true
				awaitRest(ctx, *r.Wrapper)
			}
			_, err = r.Wrapper.Prompt(ctx, text, false)
			return err
		}, func(err error) {
			if hasRefused {
				e.label, refuses = "to "+r.Label(), ""
			}
			if err == nil {
				delete(t.drafts, r.Key)
				t.moveOn(r)
			}
		})
	}
	t.entry, t.pinned = e, true
}

// awaitRest gives an agent that has been refused a moment to end its turn. One that works on gets the prompt all the same.
func awaitRest(ctx context.Context, agent wrap.Agent) {
	ctx, cancel := context.WithTimeout(ctx, restWithin)
	defer cancel()
	_, _ = agent.Wait(ctx, emit.Idle, emit.Done, emit.Error)
}

const restWithin = 1500 * time.Millisecond
