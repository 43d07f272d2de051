package track

import (
	"strings"
	"time"

	"aw/wrap/internal/detect"
)

// verdict says when a turn ends if nothing changes, and why. The zero value says that it goes on.
type verdict struct {
	reason string
	at     time.Time
	// hiddenSince, if set, is the time since which the screen has had no evidence either way.
	hiddenSince time.Time
}

// clearEnd weighs the evidence that leaves no doubt, strongest first. It returns false if there is none.
func (t turn) clearEnd(e evidence) (verdict, bool) {
	outcome := t.outcomeOnScreen(e)
	switch {
	// An agent at work keeps drawing, so a busy sign that stands still may be only words in a reply.
	case e.busy() && e.sign.In.IsTranscript():
		return verdict{hiddenSince: e.frameAt}, true
	case e.busy(), e.authority.screenLeads() && e.screen.BusyOffScreen && !e.titleIsStale:
		return verdict{}, true
	// A lost report must not spin for ever, but only an outcome that the agent's own rules read is believed over it.
	case t.isReported() && e.authority == statusAndRules && outcome != "":
		return verdict{reason: "quiet", at: after(2*e.options.Quiet, e.signAt, e.changedAt, e.reports.lastAt)}, true
	case t.isReported() && !e.authority.screenLeads():
		return verdict{}, true
	case t.clock.hasPaused && e.reports.lead.Says == detect.Waiting:
		return verdict{}, true // The user has answered, and the program has yet to say what came of it.
	case outcome == detect.Done, outcome != "" && !e.promptIsHidden():
		return verdict{reason: e.sign.reason(), at: after(e.options.Settle, e.signAt, t.report.since, e.busyAt, t.clock.since)}, true
	}
	return verdict{}, false
}

// likelyEnd weighs the weaker evidence, strongest first. The weaker it is, the longer it must hold.
func (t turn) likelyEnd(e evidence) verdict {
	settle, busyAt := e.options.Settle, latest(e.busyAt, t.clock.since)
	movedAt := e.changedAt
	if t.line.footerWasStill {
		movedAt = latest(movedAt, e.animatedAt)
	}
	switch {
	case t.line.isCommand && e.inMenu && !t.isReported():
		return verdict{reason: "menu-opened", at: after(settle, busyAt)}
	// A title also stops spinning for a dialog that no rule knows, so what covers the prompt must be the user's own menu.
	case t.signs.sawOffScreen && (!e.promptIsHidden() || e.inMenu), t.signs.sawSteady && e.screen.Prompt:
		// After a dialog, the sign needs longer to come back.
		return verdict{reason: "busy-sign-gone", at: latest(after(settle, busyAt, t.report.since), after(2*settle, t.clock.since))}
	case e.promptIsHidden():
		return verdict{hiddenSince: latest(busyAt, e.changedAt)}
	case t.signs.seen() && e.sign.says() == detect.Ready:
		if e.screen.Signs[0].Says.Busy() { // A busy line that has not moved yet may tick only once a second.
			settle *= 2
		}
		return verdict{reason: e.sign.reason(), at: after(settle, busyAt, e.changedAt, t.report.since)}
	case e.screen.Prompt && t.wasRefused(nil, e):
		return verdict{reason: refusedByKey, at: after(2*settle, e.user.refusal.at, e.changedAt)}
	case t.isReported(), e.screen.Scrolled, t.signScrolledAway(e):
		return verdict{hiddenSince: latest(busyAt, e.changedAt)}
	case e.screen.LinePrompt && e.promptAt.After(t.began):
		return verdict{reason: "prompt-returned", at: after(settle, e.promptAt, busyAt)}
	case !e.authority.hasOwnRules() && t.signWentByItself(e):
		return verdict{reason: "busy-sign-gone", at: after(2*settle, busyAt, movedAt, e.disturbedAt)}
	}
	return verdict{reason: "quiet", at: after(e.options.Quiet, busyAt, movedAt)}
}

// outcomeOnScreen returns how the transcript's last item says that this turn ended, or "".
func (t turn) outcomeOnScreen(e evidence) detect.Says {
	isNew := t.signs.seen() && t.sawWork || e.screen.Transcript != t.opening && !t.onlyUncovered(e)
	if !e.sign.says().Outcome() || !isNew {
		return ""
	}
	return e.sign.Says
}

// onlyUncovered says that an Enter has sent no prompt and started no work, so whatever it brought into view is old.
// It may have redrawn an earlier conversation, as /resume does, or completed a word and so closed a list.
func (t turn) onlyUncovered(e evidence) bool {
	if !t.line.entered || t.sawWork || t.signs.seen() && !t.line.isCommand || t.isReported() {
		return false
	}
	sentText := t.line.isPrompt || t.line.hasText && !t.line.isCommand && !e.sawPrompt
	hasLeftovers := e.screen.Draft != "" && e.user.draft.length == 0
	return !sentText || hasLeftovers || t.line.start != "" && strings.HasPrefix(e.screen.Box, t.line.start)
}

// signScrolledAway says that the busy sign went just as the user scrolled back, and that they are still there.
func (t turn) signScrolledAway(e evidence) bool {
	scrolledAt := e.user.scrolledUpAt
	return t.signs.seen() && t.signs.last.In.IsTranscript() && scrolledAt.After(t.began) && e.busyAt.Sub(scrolledAt).Abs() < keyWindow
}

// signWentByItself says that the busy sign has gone, and that neither a long reply nor the user's typing pushed it away.
func (t turn) signWentByItself(e evidence) bool {
	draft := e.user.draft
	hiddenByDraft := draft.length > 0 && (t.signs.last != t.signs.beforeDraft || e.busyAt.Sub(draft.beganAt) < repaintTime)
	return t.signs.seen() && !t.signs.headsReply && !t.signs.lagBehind() && !hiddenByDraft
}

// wasRefused says that the work stopped just after a key that interrupts or denies. The end may be nil.
func (t turn) wasRefused(end *reportedEnd, e evidence) bool {
	stoppedAt := e.busyAt
	if end != nil {
		stoppedAt = end.at
	} else if !t.signs.seen() || t.signs.lagBehind() {
		stoppedAt = latest(stoppedAt, e.changedAt)
	}
	refusal := e.user.refusal
	return refusal.at.After(latest(t.began, e.user.submitAt)) && stoppedAt.Before(refusal.stopsBy)
}
