package engine

import (
	"encoding/json"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

// innerProducer is something inside the wrapped program that sets aw's variables itself,
// such as another wrapper at the far end of ssh.
type innerProducer struct {
	active bool
	last   emit.Info
	// nextInfo is an aw_info whose aw_state has not come yet.
	nextInfo string
}

// Yields says that an inner producer knows better than the generic rules, so the engine's state is not to be announced.
func (e *Engine) Yields() bool { return e.inner.active && !e.reader.HasOwnRules() }

func (e *Engine) takeInnerState(now time.Time, word string) {
	text := e.inner.nextInfo
	e.inner.nextInfo = ""
	state, err := emit.ParseState(word)
	if err != nil && word != "" {
		return
	}
	e.passOn(text, word)
	if word == "" {
		e.innerCleared(now)
		return
	}
	var info emit.Info
	_ = json.Unmarshal([]byte(text), &info) // The detail is optional, so as much is used as can be read.
	if info.State != state {
		info = emit.Info{}
	}
	e.inner.last, e.inner.active = info, true
	report := detect.StateReport(state, info.Message)
	if report.Kind = detect.Kind(info.Kind); info.Until > 0 {
		report.Until = time.Unix(info.Until, 0)
	}
	e.report(now, report)
}

func (e *Engine) passOn(info, state string) {
	if e.config.OnInner == nil || e.reader.HasOwnRules() {
		return
	}
	vars := []emit.Var{{Name: "aw_info", Value: info}, {Name: "aw_state", Value: state}}
	if info == "" || vars[0].Check() != nil {
		vars = vars[1:]
	}
	e.config.OnInner(vars...)
}

// innerCleared ignores a clear that follows no state, because a shell's prompt sends one each time.
func (e *Engine) innerCleared(now time.Time) {
	if !e.inner.active {
		return
	}
	takeOver := e.Yields() && !e.inner.last.Ended
	if takeOver {
		e.report(now, detect.StateReport(emit.Idle, ""))
	}
	e.report(now, detect.StateReport("", ""))
	if e.inner.active = false; takeOver && e.config.OnTakeOver != nil {
		e.config.OnTakeOver()
	}
}
