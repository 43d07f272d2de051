package track

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"aw/wrap/internal/detect"
)

var (
	noon        = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	genericKeys = detect.Open("").Reader(detect.Generic).Keys()
)

// The signs that a scripted screen can show.
var (
	spinner       = signOf(detect.Rule{ID: "spinner", Says: detect.Working, In: detect.InLast}, "")
	busyTitle     = signOf(detect.Rule{ID: "title", Says: detect.Working, In: detect.InTitle, Steady: true}, "")
	stillSpinner  = signOf(detect.Rule{ID: "still", Says: detect.Working, In: detect.InLast, MovesWithin: 10}, "")
	motionOnly    = signOf(detect.Rule{ID: "motion", Says: detect.Active, In: detect.InFooter}, "")
	approval      = signOf(detect.Rule{ID: "approval", Says: detect.Waiting, In: detect.InDialog, Kind: detect.Permission}, "Run it?")
	anyDialog     = signOf(detect.Rule{ID: "dialog", Says: detect.Dialog, In: detect.InDialog}, "")
	readyHint     = signOf(detect.Rule{ID: "ready", Says: detect.Ready, In: detect.InFooter}, "")
	doneLine      = signOf(detect.Rule{ID: "done", Says: detect.Done, In: detect.InLast}, "")
	errorLine     = signOf(detect.Rule{ID: "error", Says: detect.Error, In: detect.InLast}, "It broke.")
	stoppedLine   = signOf(detect.Rule{ID: "stopped", Says: detect.Interrupted, In: detect.InLast}, "")
	limitLine     = signOf(detect.Rule{ID: "limit", Says: detect.Limited, In: detect.InLast}, "Limit reached.")
	limitInFooter = signOf(detect.Rule{ID: "limit-footer", Says: detect.Limited, In: detect.InFooter}, "Limit resets at 1pm")
)

func signOf(rule detect.Rule, message string) detect.Sign {
	return detect.Sign{Rule: &rule, Quote: rule.ID, Message: message, Context: message}
}

// A script drives a tracker on a clock of its own, and notes each phase and each announcement.
type script struct {
	*Tracker
	now        time.Time
	transcript uint64
	announced  []Status
	phases     []string
}

func newScript(ownRules bool) *script {
	s := &script{now: noon, transcript: 1}
	options := Options{Settle: 500 * time.Millisecond, Quiet: 5 * time.Second, OwnRules: ownRules, Keys: genericKeys}
	s.Tracker = New(options, func(status Status) { s.announced = append(s.announced, status) })
	return s
}

// atPrompt returns a script whose agent has started, with nothing noted yet.
func atPrompt(ownRules bool) *script { return newScript(ownRules).prompt().wait(1).forget() }

// atWork returns a script whose agent has been busy for a second, with nothing noted yet.
func atWork(ownRules bool) *script {
	return atPrompt(ownRules).keys("go\r").prompt(spinner).wait(1).forget()
}

// atDialog returns a script whose agent asks for approval in the middle of a turn, with nothing noted yet.
func atDialog(ownRules bool) *script { return atWork(ownRules).bare(approval).wait(1).forget() }

func (s *script) forget() *script {
	s.announced, s.phases = nil, nil
	return s.wait(0)
}

func (s *script) wait(seconds float64) *script {
	return s.waitUntil(s.now.Add(time.Duration(seconds * float64(time.Second))))
}

// waitUntil lets time pass, with a tick at each deadline.
func (s *script) waitUntil(until time.Time) *script {
	for {
		s.phases = slices.Compact(append(s.phases, reflect.TypeOf(s.phase).Name()))
		if !reached(until, s.Deadline()) {
			s.now = until
			return s
		}
		s.Tick(s.Deadline())
	}
}

func (s *script) then(event func()) *script {
	event()
	return s.wait(0.01)
}

// show draws a screen with a new transcript.
func (s *script) show(screen detect.Evidence, signs ...detect.Sign) *script {
	s.transcript++
	return s.redraw(screen, signs...)
}

// redraw draws a screen with the same transcript.
func (s *script) redraw(screen detect.Evidence, signs ...detect.Sign) *script {
	screen.Drawn, screen.Transcript, screen.Signs = true, s.transcript, signs
	return s.then(func() { s.Screen(s.now, screen) })
}

func (s *script) prompt(signs ...detect.Sign) *script {
	return s.show(detect.Evidence{Prompt: true}, signs...)
}

func (s *script) draft(text string, signs ...detect.Sign) *script {
	return s.show(detect.Evidence{Prompt: true, Box: strings.TrimSpace(text), Draft: strings.TrimSpace(text)}, signs...)
}

func (s *script) bare(signs ...detect.Sign) *script { return s.show(detect.Evidence{}, signs...) }

// stream changes the transcript four times a second, with no busy sign.
func (s *script) stream(seconds int) *script {
	for range 4 * seconds {
		s.prompt().wait(0.24)
	}
	return s
}

func (s *script) keys(text string) *script { return s.then(func() { s.Input(s.now, []byte(text)) }) }
func (s *script) unsend() *script          { return s.then(func() { s.Unsend(s.now) }) }
func (s *script) suspend() *script         { return s.keys("\x1a").then(s.Suspend) }
func (s *script) resume() *script          { return s.then(func() { s.Resume(s.now) }) }

func reportOf(source detect.Source, says detect.Says) detect.Report {
	return detect.Report{Source: source, Says: says, Reason: fmt.Sprintf("%s:%s", source, says)}
}

func (s *script) report(report detect.Report) *script {
	return s.then(func() { s.Report(s.now, report) })
}

func (s *script) hook(says detect.Says) *script   { return s.report(reportOf(detect.FromHook, says)) }
func (s *script) status(says detect.Says) *script { return s.report(reportOf(detect.FromStatus, says)) }
func (s *script) word(says detect.Says) *script   { return s.report(reportOf(detect.FromState, says)) }

// said returns the announcements as "STATE REASON, ...".
func (s *script) said() string {
	var said []string
	for _, status := range s.announced {
		said = append(said, fmt.Sprint(status.State, " ", status.Reason))
	}
	return strings.Join(said, ", ")
}
