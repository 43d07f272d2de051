package track

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// maxMessage is how many characters of a message are announced.
const maxMessage = 1000

// Status is a state with its detail and its reason. Its JSON holds no text from the program.
type Status struct {
	State emit.State `json:"state"`
	// Reason is a code, such as a rule's id.
	Reason string `json:"-"`
	// Quote is the screen text behind the reason. It must reach no log.
	Quote string `json:"-"`
	// Episode numbers the spells in a state. A status that only adds detail keeps its episode.
	Episode int `json:"episode"`
	// At is when this status was reached, and Since when its episode began.
	At    time.Time `json:"-"`
	Since time.Time `json:"since"`
	// Until is when a limit resets.
	Until      time.Time     `json:"until,omitzero"`
	Worked     time.Duration `json:"worked,omitzero"`
	Message    string        `json:"-"`
	Kind       detect.Kind   `json:"-"`
	Background int           `json:"-"`
	// Fresh says that the conversation has had no turn yet.
	Fresh bool `json:"-"`
}

// History is what has been announced.
type History struct {
	Shown    Status `json:"shown"`
	Episodes int    `json:"episodes"`
	HadTurn  bool   `json:"had_turn"`
	// Limit is the latest usage limit. It is kept through retries, until a turn succeeds or its time comes.
	Limit Status `json:"limit,omitzero"`
	// Detail ranks the message of the wait that is shown, for Follow, which cannot keep the message itself.
	Detail detect.Detail `json:"detail,omitzero"`
	// limitResetAt is when a limit's time last came.
	limitResetAt time.Time
}

// add makes a status the shown one, unless it says nothing new. A status with no episode begins one.
func (h *History) add(now time.Time, next Status) (isNew bool) {
	next.Message = emit.Line(next.Message, maxMessage)
	// Each finish, error and limit is news, even straight after another.
	isOutcome := next.State.Spec().UntilSeen || next.State == emit.Limited
	switch {
	case next.State == "", next == h.Shown:
		return false
	case next.Episode == 0 && next.State == h.Shown.State && !isOutcome && (!next.Fresh || h.Shown.Fresh):
		return false
	case next.Episode == 0:
		h.Episodes++
		next.Episode, next.Since = h.Episodes, now
	}
	h.Episodes = max(h.Episodes, next.Episode)
	if next.State == emit.Idle && h.Shown.State != emit.Idle && next.Background == 0 {
		next.Background = h.Shown.Background
	}
	h.HadTurn = h.HadTurn && !next.Fresh || isOutcome || next.State == emit.Working
	next.At, next.Fresh = now, !h.HadTurn
	switch h.Shown = next; {
	case next.State == emit.Limited:
		h.Limit = next
	case next.State == emit.Done:
		h.Limit = Status{}
	case next.Reason == limitReset:
		h.Limit, h.limitResetAt = Status{}, now
	}
	return true
}

// another returns a status that begins an episode although its state is the one that is shown.
func (h History) another(status Status, now time.Time) Status {
	status.Episode, status.Since = h.Episodes+1, now
	return status
}

// limited returns the status of a limit. A retry that meets the same limit goes on with its episode.
func (h History) limited(status Status, until time.Time) Status {
	status.State, status.Until = emit.Limited, until
	switch last := h.Limit; {
	case last.Episode == 0, !detect.SameLimit(last.Until, until):
		return status
	case last.Episode == h.Shown.Episode:
		return h.Shown
	default:
		status.Episode, status.Since, status.Until = last.Episode, last.Since, last.Until
		return status
	}
}
