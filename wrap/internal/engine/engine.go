// Package engine works out a program's state from events. It joins the screen, the rules and the tracker.
//
// It has no clock and writes nothing. A live run and the replay of its recording hand the same events to Apply,
// and so reach the same states.
package engine

import (
	"bytes"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/payload"
	"aw/wrap/internal/screen"
	"aw/wrap/internal/track"
)

// maxText is how much is read of a marker's message, which is shown as one short line, or of a recorded command.
const maxText = 8 << 10

const faultReason = "fault"

// Settings are what decides a run's states, besides its events and the rules. A recording's header holds them.
type Settings struct {
	// Agent names the rules.
	Agent    string `json:"agent"`
	SettleMS int    `json:"settle_ms"`
	QuietMS  int    `json:"quiet_ms"`
}

// Config is what an engine starts with. Any of its functions may be nil.
type Config struct {
	Settings
	Catalog    *detect.Catalog
	Cols, Rows int
	Start      time.Time
	// EpisodePrefix makes the ids of episodes unique beyond this run.
	EpisodePrefix string

	// Label adds to a record what only a live run knows, such as the folder.
	// BeforeChange lets it find that out.
	Label        func(*emit.Info)
	BeforeChange func()
	OnChange     func(Change)
	// OnInner is given what an inner producer sets, while the engine yields to it.
	OnInner func(...emit.Var)
	// OnTakeOver is called when that producer has gone and left the pane with no state.
	OnTakeOver func()
}

// Engine follows one program. It is for one goroutine.
type Engine struct {
	config  Config
	changes []Change
	// restarts counts the Faults, after each of which the tracker numbers its episodes from 1 again.
	restarts int
	ended    bool
	remains  bool
	reading
}

// reading is the part of an engine that a Fault replaces.
type reading struct {
	screen  *screen.Screen
	reader  *detect.Reader
	tracker *track.Tracker
	frames  frames
	inner   innerProducer

	statuses     detect.Statuses
	conversation detect.Conversation
	hooks        map[string]detect.Hooks
	hasReported  bool

	task     task
	reply    reply
	lastTurn LastTurn
}

// New returns an engine with a blank screen.
func New(config Config) *Engine {
	e := &Engine{config: config}
	e.startReading()
	return e
}

func (e *Engine) startReading() {
	c := e.config
	reader := c.Catalog.Reader(c.Agent)
	e.reading = reading{
		screen: screen.New(c.Cols, c.Rows), reader: reader, hooks: map[string]detect.Hooks{}, task: task{titles: reader.Titles()},
		tracker: track.New(track.Options{
			Settle:   time.Duration(c.SettleMS) * time.Millisecond,
			Quiet:    time.Duration(c.QuietMS) * time.Millisecond,
			OwnRules: reader.HasOwnRules(),
			Keys:     reader.Keys(),
		}, e.addChange),
	}
}

// Apply lets time pass up to an event, and takes it. It does not keep the event's data.
func (e *Engine) Apply(event Event) {
	if e.ended {
		return
	}
	now, data := event.At, event.Data
	if event.Kind != Fault { // After a panic, nothing of the old reading can be trusted to run.
		e.Advance(now)
	}
	switch event.Kind {
	case Output:
		e.takeOutput(now, data)
	case Input:
		e.tracker.Input(now, data)
	case Resize:
		e.resize(now, string(data))
	case Hook:
		e.takeHook(now, data)
	case Report:
		word, message := cutWord(data)
		if state, err := emit.ParseState(word); err == nil {
			e.report(now, detect.StateReport(state, message))
		}
	case Suspend, HeldUp:
		e.tracker.Suspend()
	case Resume, Released:
		e.tracker.Resume(now)
	case Exit:
		e.exit(now, data)
	case Look:
		e.readScreen(now)
	case Unsent:
		e.tracker.Unsend(now)
	case Skip:
		length, _ := time.ParseDuration(string(data)) // A damaged one skips nothing.
		e.frames.skipUntil = now.Add(length)
	case Fault:
		e.restarts++
		e.inner, e.task.window = innerProducer{}, ""
		e.addChange(track.Status{State: emit.Unknown, Reason: faultReason, At: now, Since: now})
		e.startReading()
	}
}

// cutWord splits the data of a Report or an Exit.
func cutWord(data []byte) (word, message string) {
	word, message, _ = strings.Cut(string(data[:min(len(data), maxText)]), " ")
	return word, message
}

func (e *Engine) takeOutput(now time.Time, p []byte) {
	e.screen.Write(p)
	e.frames.noteOutput(now)
	for _, report := range e.screen.TakeReports() {
		switch report.Kind {
		case screen.StatusReport:
			if summary, ok := e.statuses.Apply(report.Body); ok {
				e.report(now, summary)
			}
		case screen.InfoVariable:
			e.inner.nextInfo = report.Body
		case screen.StateVariable:
			e.takeInnerState(now, report.Body)
		}
	}
}

func (e *Engine) resize(now time.Time, size string) {
	if cols, rows, err := (cast.Event{Data: size}).Size(); err == nil {
		e.config.Cols, e.config.Rows = cols, rows
		e.screen.Resize(cols, rows)
		e.tracker.Resized(now)
	}
}

func (e *Engine) report(now time.Time, report detect.Report) {
	e.hasReported = true
	e.tracker.Report(now, e.reader.Refine(report))
}

func (e *Engine) takeHook(now time.Time, data []byte) {
	agent, text := cutHook(e.config.Agent, data)
	if agent != e.config.Agent && e.reader.HasOwnRules() {
		return // The wrapped agent has started another, whose turn is not the pane's.
	}
	hooks, known := e.hooks[agent]
	if !known {
		if hooks = e.config.Catalog.Hooks(agent); len(hooks.Events) > 0 {
			e.hooks[agent] = hooks
		}
	}
	text, err := payload.Read(bytes.NewReader(text)) // A recording that aw did not make may hold one of any size.
	if err != nil {
		return
	}
	switching := detect.SwitchIfAnnounced
	if e.tracker.JustSubmitted(now) {
		switching = detect.SwitchOnPrompt
	}
	if report, ok := e.conversation.Hear(hooks, text, switching, now); ok {
		e.task.noteHook(report)
		e.lastTurn.noteHook(report)
		e.reply.takeFrom(&report)
		e.report(now, report)
	}
}

func (e *Engine) exit(now time.Time, data []byte) {
	word, message := cutWord(data)
	how := map[string]track.Exit{exitClean: track.Clean, exitStopped: track.Stopped, exitFailed: track.Failed}[word]
	e.ended = true
	e.readScreen(now)
	last, remains := e.tracker.Leave(now, how, message)
	// An inner producer that has ended in the same state has announced it already.
	e.remains = remains && (!e.inner.last.Ended || e.inner.last.State != last.State)
}

// Remains says that the program has exited, and that its last state should show until it is seen.
func (e *Engine) Remains() bool { return e.remains }

// Above returns up to n of the lines that have scrolled off the screen.
func (e *Engine) Above(n int) []string { return e.screen.Above(n) }

// Lines returns the screen as text.
func (e *Engine) Lines() []string { return e.screen.Snapshot().Lines }
