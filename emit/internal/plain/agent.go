package plain

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"aw/emit/internal/protocol"
)

// readerVariable tells a wrapper further out which of a reader's jobs are done here. Its value lists them.
const (
	readerVariable = "aw_reader"
	drawingJob     = "draws"
	noticesJob     = "notifies"
)

// maxPushes is the depth of xterm's title stack.
const maxPushes = 10

var markPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(statusMark) })

// agent is what the wrapped program has itself said to the terminal.
type agent struct {
	// title is its latest, and words is the same without a status mark.
	title, words string
	// pushes counts the titles that it has left on the terminal's stack.
	pushes int
	// speaks lists the features for which it sends its own sequences.
	speaks     []feature
	notifiedAt time.Time
	// innerJobs are those that a wrapper further in has taken on.
	innerJobs string
	// innerLeftAt is when one that sent the notices gave that up.
	innerLeftAt time.Time
}

// Heard takes a sequence of the agent's, without its ESC and without the end of an OSC.
func (r *Reader) Heard(sequence []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, text := r.now(), string(sequence)
	if body, isOSC := strings.CutPrefix(text, "]"); isOSC {
		r.hearOSC(body, now)
	} else {
		r.hearCSI(text)
	}
	r.draw(now)
}

func (r *Reader) hearCSI(text string) {
	switch {
	case strings.HasPrefix(text, "[?1004"):
		r.attention.isAsked, r.attention.hasFocus = text == "[?1004h", false
		r.nudge()
	case strings.HasPrefix(text, "[22"):
		r.agent.pushes = min(r.agent.pushes+1, maxPushes)
	case strings.HasPrefix(text, "[23"):
		r.agent.pushes = max(r.agent.pushes-1, 0)
		r.canvas.overwritten(title)
	}
}

func (r *Reader) hearOSC(body string, now time.Time) {
	a := &r.agent
	number, rest, _ := strings.Cut(body, ";")
	speaks := func(f feature) {
		if !a.innerDoes(drawingJob) && !slices.Contains(a.speaks, f) {
			a.speaks = append(a.speaks, f)
			delete(r.canvas.drawn, f) // To clear it now would clear the agent's.
		}
	}
	switch {
	case number == "1337":
		r.hearVariable(rest, now)
	case number == "0", number == "1", number == "2":
		words := a.words
		if !a.innerDoes(drawingJob) {
			a.title = protocol.Line(rest, maxTitle)
			a.words = markPattern().ReplaceAllString(a.title, "")
			r.canvas.overwritten(title)
		}
		if a.words != words && r.terminal.has(tabName) {
			r.nudge()
		}
	case number == "9" && strings.HasPrefix(rest, "4;"):
		// The agent may know how far it has got, but it does not say that it waits.
		if r.shown(now).Read(now).State.Spec().Need > 0 {
			r.canvas.overwritten(progress)
		}
	case body == "7501;state=clear":
		r.canvas.overwritten(programStatus)
	case strings.HasPrefix(body, "21337;status=;"):
		r.canvas.overwritten(sessionStatus)
	case number == "7501":
		speaks(programStatus)
	case number == "21337":
		speaks(sessionStatus)
	case strings.HasPrefix(body, warpPrefix):
		speaks(agentStatus)
	case slices.Contains(r.terminal.shows, noticeIn(number, rest)):
		a.notifiedAt = now
	}
}

func (r *Reader) hearVariable(set string, now time.Time) {
	name, value, _ := strings.Cut(strings.TrimPrefix(set, "SetUserVar="), "=")
	// A prompt clears aw_state, which also ends the claim of a wrapper whose connection was lost.
	if name == readerVariable || name == "aw_state" && value == "" {
		jobs, _ := base64.StdEncoding.DecodeString(value)
		if r.agent.innerDoes(drawingJob) {
			r.canvas.overwritten(title)
		}
		if r.agent.innerDoes(noticesJob) {
			r.agent.innerLeftAt = now
		}
		r.agent.innerJobs = string(jobs)
		r.nudge()
	}
}

func (a agent) innerDoes(job string) bool { return slices.Contains(strings.Fields(a.innerJobs), job) }
