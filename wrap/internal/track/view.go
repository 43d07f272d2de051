package track

import (
	"slices"
	"time"

	"aw/wrap/internal/detect"
)

// staleTitleTime is how long a busy title must stand still, over a screen that shows the turn's end, to be disbelieved.
const staleTitleTime = 10 * time.Second

// view is the latest screen, and how long its parts have held.
type view struct {
	screen detect.Evidence
	// sign is the matching rule that decides now.
	sign sign
	// inMenu says that the dialog on the screen is one that the user opened.
	inMenu    bool
	sawPrompt bool
	// titleIsStale says that a busy title or progress bar has been left behind by a turn that has ended.
	titleIsStale bool
	// motions holds the last change of each sign that counts only while it moves.
	motions map[*detect.Rule]motion

	firstDrawnAt time.Time
	// frameAt is when the program last drew anything.
	frameAt time.Time
	// changedAt is when the transcript last changed.
	changedAt time.Time
	// footerAt is when the footer last changed by itself, and animatedAt when it last did so faster than a clock ticks.
	footerAt, animatedAt time.Time
	// promptAt is when the prompt last came or went.
	promptAt time.Time
	// signAt is when the sign began to say what it says.
	signAt time.Time
	// formAt is when a form came, or its request changed.
	formAt time.Time
	// busyAt is the last moment at which the sign was busy.
	busyAt time.Time
	// disturbedAt is when the user last caused a repaint without typing, as by scrolling or resizing.
	disturbedAt time.Time
}

type motion struct {
	text string
	at   time.Time
}

// sign is a rule that matched. Its Rule is nil if none did.
type sign struct{ detect.Sign }

func (s sign) says() detect.Says {
	if s.Rule == nil {
		return ""
	}
	return s.Says
}

func (s sign) isDialog() bool { return s.says() == detect.Waiting || s.says() == detect.Dialog }

func (s sign) status() Status {
	return Status{Reason: s.reason(), Quote: s.Quote, Message: s.Message, Kind: s.kind()}
}

// kind takes a generic list of options for an approval if it is about a command or a file.
func (s sign) kind() detect.Kind {
	if s.Says == detect.Dialog && s.Source == detect.BuiltIn && s.Detail >= detect.PartShown {
		return detect.Permission
	}
	return s.Kind
}

func (s sign) reason() string { return "screen:" + s.ID }

// showsDialog says that the screen shows a dialog which the user did not open.
func (v view) showsDialog() bool {
	return v.sign.says() == detect.Waiting || v.sign.isDialog() && !v.inMenu
}

// promptIsHidden says that something covers a prompt that the program is known to have.
func (v view) promptIsHidden() bool { return v.sawPrompt && !v.screen.Prompt }

// noteScreen takes a frame. The turn is the open one, or nil.
func (v *view) noteScreen(now time.Time, screen detect.Evidence, u user, open *turn) news {
	last := v.screen
	v.screen, v.sawPrompt, v.frameAt = screen, v.sawPrompt || screen.Prompt, now
	if screen.Drawn && v.firstDrawnAt.IsZero() {
		v.firstDrawnAt = now
	}
	if screen.Prompt != last.Prompt {
		v.promptAt = now
		v.noteMenu(now, last.Prompt && !last.LinePrompt && u.justOpenedMenu(now))
	}
	if screen.Form != nil && (last.Form == nil || last.Form.Request != screen.Form.Request) {
		v.formAt = now
	}
	if screen.Transcript != last.Transcript {
		v.changedAt = now
	}
	if screen.Footer != last.Footer && screen.Prompt && last.Prompt && now.Sub(latest(u.keyAt, v.disturbedAt)) > repaintTime {
		if now.Sub(v.footerAt) < animationTime {
			v.animatedAt = now
		}
		v.footerAt = now
	}
	// Between turns, scrolling only brings old busy lines into view.
	v.noteMotions(now, open == nil && v.answersUser(now, u))
	v.chooseSign(now, u, open)
	return news{
		moved:     screen.Transcript != last.Transcript && !v.answersUser(now, u) && !v.inMenu,
		recounted: screen.Prompt && screen.Background != last.Background,
	}
}

// answersUser says that a change of the screen may be no more than the answer to something that the user did.
func (v view) answersUser(now time.Time, u user) bool {
	return now.Sub(v.disturbedAt) < repaintTime || !v.screen.Prompt && now.Sub(u.keyAt) < flashTime
}

func (v *view) noteMotions(now time.Time, causedByUser bool) {
	before := v.motions
	v.motions = map[*detect.Rule]motion{}
	for _, s := range v.screen.Signs {
		switch last, known := before[s.Rule]; {
		case s.MovesWithin == 0 && !s.In.IsOffScreen():
		case known && last.text == s.Quote:
			v.motions[s.Rule] = last
		case !known && s.MustMove, causedByUser:
			v.motions[s.Rule] = motion{text: s.Quote}
		default:
			v.motions[s.Rule] = motion{s.Quote, now}
		}
	}
}

// chooseSign decides which sign counts now, and returns when time alone may change that.
func (v *view) chooseSign(now time.Time, u user, open *turn) (changesAt time.Time) {
	last := v.sign
	v.sign, changesAt = v.firstLiveSign(now, v.screen.Signs)
	v.titleIsStale = false
	if v.sign.says().Busy() && v.sign.In.IsOffScreen() {
		onScreen := slices.DeleteFunc(slices.Clone(v.screen.Signs), func(s detect.Sign) bool { return s.In.IsOffScreen() })
		below, belowChangesAt := v.firstLiveSign(now, onScreen)
		staleAt := after(staleTitleTime, v.changedAt, v.motions[v.sign.Rule].at)
		v.titleIsStale = below.says().Outcome() && reached(now, staleAt)
		if v.titleIsStale || below.isDialog() { // Some programs stay busy in their title while they ask.
			v.sign = below
		}
		changesAt = soonest(now, changesAt, belowChangesAt, staleAt)
	}
	isBusy, wasBusy := v.sign.says().Busy(), last.says().Busy()
	if isBusy || wasBusy {
		v.busyAt = now
	}
	if same := v.sign.says() == last.says() || isBusy && wasBusy || v.sign.isDialog() && last.isDialog(); !same {
		v.signAt = now
		userOpened := u.justOpenedMenu(now) || open != nil && open.line.isCommand && !open.announced
		v.noteMenu(now, v.sign.says() == detect.Dialog && userOpened)
	}
	return changesAt
}

// firstLiveSign returns the first sign that has not stood still for too long, and when it will have.
func (v view) firstLiveSign(now time.Time, signs []detect.Sign) (sign, time.Time) {
	for _, s := range signs {
		if s.MovesWithin == 0 {
			return sign{s}, never
		}
		if at := after(time.Duration(s.MovesWithin*float64(time.Second)), v.motions[s.Rule].at); at.After(now) {
			return sign{s}, at
		}
	}
	return sign{}, never
}

// noteMenu decides whether the user is in a menu of their own. One stays open until the prompt or a busy line is back,
// because its pages need not look like dialogs, and a turn may go on or end behind it.
func (v *view) noteMenu(now time.Time, justOpened bool) {
	showsWork := v.sign.says().Busy() && !v.sign.In.IsOffScreen()
	wasInMenu := v.inMenu
	v.inMenu = justOpened || v.sign.says() == detect.Menu || v.inMenu && !v.screen.Prompt && !showsWork
	if wasInMenu && !v.inMenu {
		v.disturbedAt = now // What the menu covered comes back into view.
	}
}

// restart treats the screen as just drawn, because the time of a suspension says nothing about the program.
func (v *view) restart(now time.Time) {
	v.frameAt, v.changedAt, v.signAt, v.disturbedAt = now, now, now, now
	if last, moves := v.motions[v.sign.Rule]; moves {
		v.motions[v.sign.Rule] = motion{last.text, now}
	}
}
