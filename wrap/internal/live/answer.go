package live

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/engine"
)

const (
	// takesKeysAfter is how long a dialog must have stood. Agents ignore an earlier key, as one that was meant for the prompt.
	takesKeysAfter = 600 * time.Millisecond
	// touchQuiet is how long an agent may take to show what the mouse has done.
	touchQuiet = 250 * time.Millisecond
	// readyWithin is how long a dialog may take to be drawn whole and to stand still.
	readyWithin = 3 * time.Second
	// closeWithin is how long it may take to close once the agent has read the answer.
	closeWithin = 8 * time.Second
	// goneAfter is how long it must be off the screen to count as closed, if the agent waits on in one that aw does not know.
	goneAfter = time.Second
)

var (
	errAnotherDialog = refusal("another dialog has taken the place of that one; look again")
	errTypedInto     = refusal("a key has been pressed in its dialog; answer it there")
)

// answer gets one answer into one dialog. Only a failure that is no refusal can mean that the answer was sent.
type answer struct {
	word string
	// episode is the wait's, or the ID of its form. If the client has named none, it is the one that the first step meets.
	episode string
	anyForm bool

	began time.Time
	// words is the dialog's text, once a step has found it to be the right one.
	words string
	// sentAt is when aw last sent a key. The key was the answer if answered is set, and else it moved the highlight.
	sentAt   time.Time
	answered bool
	// movedFrom is the option that had the highlight before the last of some moves.
	movedFrom, moves int
	// shownAt is when the screen last showed a dialog that can be answered.
	shownAt time.Time
}

// Answer gives a dialog its answer, and returns once the dialog has closed.
func (w *Wrapper) Answer(cancelled <-chan struct{}, request control.Answer) error {
	a := &answer{word: strings.ToLower(request.Word), episode: request.Episode, anyForm: request.Episode == ""}
	return w.press(cancelled, a.step)
}

func (a *answer) step(r *run, keys keyboard) (closed bool, err error) {
	if a.began.IsZero() {
		a.began = r.now
	}
	switch {
	case a.answered && r.ended && !r.relay.Unread():
		return true, nil // To refuse some dialogs is to quit.
	case r.ended:
		return false, control.ErrExited
	case a.answered:
		return a.confirm(r)
	case r.suspended || !r.isReading():
		return false, refusal("aw cannot see its screen just now")
	}
	d := r.engine.Dialog()
	obstacle, err := a.check(r, d)
	if err == nil && obstacle == "" {
		obstacle, err = a.send(r, d, keys)
	}
	if err == nil && obstacle != "" && r.now.Sub(a.began) > readyWithin {
		err = refusal("%s", obstacle)
	}
	return false, err
}

// check makes sure that the screen shows the dialog that is meant. An obstacle may pass, and an error will not.
func (a *answer) check(r *run, d engine.Dialog) (obstacle string, err error) {
	if a.episode == "" {
		a.episode = d.Episode
	}
	episode, _, namesForm := strings.Cut(a.episode, "/")
	switch {
	case d.Episode == "" && a.anyForm && episode == "":
		return "", refusal("it is %s, and asks nothing", r.feed.Latest().State)
	case d.Episode == "":
		return "", refusal("that dialog has closed, and it is %s", r.feed.Latest().State)
	case d.Episode != episode:
		return "", errAnotherDialog
	case !r.engine.CanAnswer():
		return "", refusal("%s", noRules(r.config.Agent))
	case d.Form == nil:
		return unknownDialog, nil
	case d.LastKey.After(d.DrawnAt) && !d.LastKey.Equal(a.sentAt):
		return "", errTypedInto
	case !d.IsRead, r.heldUp:
		return stillChanging, nil
	case a.moves > 0 && d.Form.Words != a.words, a.moves == 0 && namesForm && d.ID != a.episode:
		return "", errAnotherDialog
	case a.moves == 0 && !namesForm && !a.anyForm && !d.IsFirst:
		return "", errAnotherDialog
	}
	if a.words = d.Form.Words; a.anyForm && r.now.Sub(d.DrawnAt) >= takesKeysAfter {
		a.episode = d.ID
	}
	if answers := d.Form.Answers(); !slices.Contains(answers, a.word) {
		return "", refusal("its dialog takes %s, but not %.20q; for anything else, go to the agent", strings.Join(answers, ", "), a.word)
	}
	if r.now.Sub(d.DrawnAt) < takesKeysAfter || r.now.Sub(d.LastTouch) < touchQuiet {
		return "somebody is using the mouse in its pane", nil
	}
	return "", nil
}

const (
	unknownDialog = "aw does not know the keys for what it shows; go to the agent"
	stillChanging = "its screen does not stand still"
)

func noRules(agent string) string {
	return fmt.Sprintf("aw knows no keys for the dialogs of %s; go to the agent, or add an [[answer]] to its rules", agent)
}

// send presses the next key: the answer, or one that moves the highlight towards it.
func (a *answer) send(r *run, d engine.Dialog, keyboard keyboard) (obstacle string, err error) {
	keys, option := d.Form.WayTo(a.word)
	moves := keys == "" && d.Highlighted != option
	switch {
	case keys != "":
	case d.Highlighted < 0 || a.moves > 0 && d.Highlighted == a.movedFrom || a.moves > len(d.Form.Options):
		return "aw cannot tell which of its options is highlighted; go to the agent", nil
	case moves:
		keys = d.Form.Next.Bytes
	default:
		keys = "\r"
	}
	if sent, err := keyboard(keys); !sent {
		return stillChanging, err
	}
	if a.sentAt, a.answered = r.now, !moves; moves {
		a.movedFrom, a.moves, a.began = d.Highlighted, a.moves+1, r.now
	}
	return "", nil
}

// confirm waits for the wait to end, or for the next one to begin. It takes back a key that the agent has not read in time.
func (a *answer) confirm(r *run) (closed bool, err error) {
	if !r.isReading() {
		return false, errors.New("the answer was sent, but aw cannot see what came of it")
	}
	d, waited := r.engine.Dialog(), r.now.Sub(a.sentAt)
	episode, _, _ := strings.Cut(a.episode, "/")
	if d.Form != nil || a.shownAt.IsZero() {
		a.shownAt = r.now
	}
	switch unread := r.relay.Unread(); {
	case unread && (d.Form == nil || d.Form.Words != a.words) && r.relay.DiscardUnread():
		return false, errAnotherDialog
	case unread && waited > readyWithin && r.relay.DiscardUnread():
		return false, refusal("it does not read what it is sent")
	case !unread && (d.Episode != episode || r.now.Sub(a.shownAt) > goneAfter):
		return true, nil
	case waited > closeWithin:
		return false, errors.New("the answer was sent, but the dialog is still open; look with aw read")
	}
	return false, nil
}

// describeDialog tells a client what it may offer the user, or returns nil if the agent does not wait.
func (r *run) describeDialog() *control.Dialog {
	d := r.engine.Dialog()
	switch {
	case d.Episode == "":
		return nil
	case !r.engine.CanAnswer():
		return &control.Dialog{Episode: d.Episode, Obstacle: "aw knows no keys for the dialogs of " + r.config.Agent}
	case d.Form == nil:
		return &control.Dialog{Episode: d.Episode, Obstacle: "aw knows no keys for this dialog"}
	}
	described := &control.Dialog{Episode: d.ID, Top: d.Form.TopRow, Answers: d.Form.Answers()}
	switch {
	case d.LastKey.After(d.DrawnAt):
		described.Answers, described.Obstacle = nil, "a key has been pressed in this dialog"
	case d.Form.IsCut:
		described.Answers = slices.DeleteFunc(described.Answers, func(word string) bool { return word != detect.No })
		described.Obstacle = "its own screen may hide a part of this request, so it cannot be approved here"
	}
	return described
}
