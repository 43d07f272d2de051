package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// guessed is a turn that may have begun. Nothing is announced for it until something bears it out.
type guessed struct {
	turn turn
	// before is the phase whose state still shows, and to which a wrong guess returns.
	before phase
}

func (p guessed) next(e evidence) step {
	if e.news.line != nil {
		p.turn = e.newTurn() // The last Enter came to nothing, and this one may not.
	}
	p.turn = p.turn.after(e)
	return first(
		loseTrack(e),
		hearEnd(p.turn, p.before, e),
		stopAtLimit(p, nil, e),
		ask(p, nil, e),
		p.resolve(e),
	)
}

// resolve ends the turn or confirms it. Until either is due, the phase before it goes on.
func (p guessed) resolve(e evidence) step {
	if e.news.unsent {
		return move(p.before, Status{})
	}
	if _, isResting := p.before.(resting); isResting && p.turn.line.clears && e.screen.Prompt && e.screen.Transcript != p.turn.opening {
		p.turn.line.clears = false // The command may still keep the agent busy, which is no turn either.
		return move(p, Status{State: emit.Idle, Reason: "key:new-conversation", Fresh: true})
	}
	end, isClear := p.turn.clearEnd(e)
	if !isClear {
		end = verdict{at: p.expiresAt(e)}
	}
	if e.reached(end.at) {
		return finish(p.turn, nil, end.reason, p.before, e)
	}
	status, confirmedAt := p.confirmation(e)
	if e.reached(confirmedAt) {
		return startWorking(p.turn, status, e)
	}
	e.guessing = true
	s := p.before.next(e)
	p.before = s.phase
	return e.stay(p, s.deadline, end.at, confirmedAt, p.turn.provenAt(e)).showing(s.status)
}

// confirmation returns why and from when the turn is more than a guess.
func (p guessed) confirmation(e evidence) (Status, time.Time) {
	switch t := p.turn; {
	case t.isReported() && (t.sawWork || !t.line.isCommand):
		return Status{Reason: t.report.reason}, e.now
	case e.busy() && (t.sawWork || t.line.isPrompt):
		return Status{Reason: e.sign.reason(), Quote: e.sign.Quote}, e.now
	case t.sawWork:
		return Status{Reason: "activity"}, e.now
	// A boxed prompt has swallowed its text, and nothing else will tell of the turn.
	case t.line.isPrompt && t.lineWasTaken(e) && !e.screen.LinePrompt &&
		e.authority.screenLeads() && !t.signs.seen() && !e.sign.says().Outcome():
		return Status{Reason: "key:submit"}, after(repaintTime, t.began)
	}
	return Status{}, never
}

// expiresAt returns when a guess that nothing has borne out is dropped.
func (p guessed) expiresAt(e evidence) time.Time {
	if p.turn.sawWork || p.turn.isReported() {
		return never
	}
	quietAt := after(e.options.Quiet, p.turn.began)
	if backAtPrompt := e.screen.LinePrompt && e.screen.Transcript != p.turn.opening; backAtPrompt {
		return earliest(quietAt, after(e.options.Settle, e.changedAt))
	}
	return quietAt
}

// beginTurn is the transition from a phase with no turn, on an Enter, a report or a busy sign.
func beginTurn(from phase, e evidence) step {
	if e.guessing || e.news.line == nil && !e.reportBeginsTurn() && !e.reached(e.turnShowsAt()) {
		return step{}
	}
	e.news.moved = false // A change that came with the turn's first sign is no further proof of it.
	return guessed{turn: e.newTurn(), before: from}.next(e)
}

// reportBeginsTurn says that the report that has come tells of a turn, though none is open.
func (e evidence) reportBeginsTurn() bool {
	report, shown := e.news.report, e.history.Shown.State
	switch {
	case report.Says == detect.Working:
		return true
	case !report.Says.Outcome(), e.news.repeated, report.Source == detect.FromHook && e.authority.statusLeads():
		return false
	}
	// A stray "done" is dropped unless it is final, but a failure is always worth telling once.
	return e.reportIsFinal() || report.Says == detect.Limited || report.Says == detect.Error && shown != emit.Error && shown != emit.Limited
}

// turnShowsAt returns when the busy sign will have lasted long enough to begin a turn.
func (e evidence) turnShowsAt() time.Time {
	if !e.busy() || e.sign.Says != detect.Working {
		return never
	}
	return after(flashTime, e.signAt)
}
