package wrap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/lineage"
)

const (
	maxPayload = 32 << 20
	// A payload over slimAbove is cut down before it travels: rules read short fields only.
	slimAbove   = 32 << 10
	slimText    = 1000
	slimEntries = 64
	slimDepth   = 6
)

// ReportState tells the wrapper that this process runs under, or else the terminal itself. agent may be empty.
func ReportState(state emit.State, agent, message string) error {
	message = emit.Line(message, slimText)
	if told, err := tellWrapper(request{Op: tellState, State: state, Text: message}); told {
		return err
	}
	return reportUnwrapped(stateNotes, lineage.OfCaller(), agent, func(*detect.Conversation) (detect.Report, bool) {
		return detect.StateReport(state, message), true
	})
}

// ReportHook does the same with an agent's own payload, of which it reads the first JSON value.
func ReportHook(agent string, payload io.Reader, rulesDir string) error {
	var event json.RawMessage
	if err := json.NewDecoder(io.LimitReader(payload, maxPayload)).Decode(&event); err != nil {
		return fmt.Errorf("a hook's payload must be JSON of up to %d MiB: %w", maxPayload>>20, err)
	}
	agent, event = strings.ToLower(agent), slim(event)
	callers := lineage.OfCaller()
	r := request{Op: tellHook, Agent: agent, Payload: event}
	for _, caller := range callers {
		r.Lineage = append(r.Lineage, caller.PID)
	}
	if told, err := tellWrapper(r); told {
		return err
	}
	catalog := detect.Open(rulesDir)
	hooks := catalog.Hooks(agent)
	if len(hooks.Events) == 0 {
		return fmt.Errorf("%q has no hook rules; use aw state, or see aw rules", agent)
	}
	return reportUnwrapped(hookNotes, callers, agent, func(c *detect.Conversation) (detect.Report, bool) {
		report, ok := c.Hear(hooks, event, detect.SwitchAlways, time.Now())
		if report.Says == detect.Error && report.Message != "" {
			report = catalog.Reader(agent).Refine(report)
		}
		return report, ok
	})
}

// tellWrapper says whether there is one. The variable may have outlived it, as in a tmux that its agent started.
func tellWrapper(r request) (told bool, err error) {
	socket := os.Getenv(socketVariable)
	if socket == "" {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), answerWithin)
	defer cancel()
	call, err := control.Ask(ctx, socket, r)
	if err == nil {
		defer call.Close()
		err = call.Next(new(json.RawMessage)) // Waiting for the answer keeps an agent's reports in order.
	}
	return !errors.Is(err, control.ErrGone), err
}

func slim(payload json.RawMessage) json.RawMessage {
	var value any
	if len(payload) <= slimAbove || json.Unmarshal(payload, &value) != nil {
		return payload
	}
	for depth := slimDepth; ; depth-- {
		if payload, _ = json.Marshal(slimValue(value, depth)); len(payload) <= 4*slimAbove {
			return payload
		}
	}
}

func slimValue(value any, depth int) any {
	if depth < 0 {
		return nil
	}
	switch value := value.(type) {
	case string:
		return value[:min(len(value), slimText)]
	case []any:
		value = value[:min(len(value), slimEntries)]
		for i := range value {
			value[i] = slimValue(value[i], depth-1)
		}
		return value
	case map[string]any:
		for key := range value {
			value[key] = slimValue(value[key], depth-1)
		}
	}
	return value
}
