package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap"

	"golang.org/x/term"
)

// Limits of the JSON on stdin, which may never come.
const (
	stateInputSize = 32 << 20
	stateInputWait = 500 * time.Millisecond
)

type stateCmd struct {
	Word  string  `arg:"" help:"working, waiting, done, idle, error, limited or unknown."`
	JSON  string  `arg:"" optional:"" help:"A JSON object whose \"message\" is the message."`
	Msg   *string `placeholder:"TEXT" help:"One line for the notification and the deck. For limited, the reset time is read from it."`
	Agent string  `placeholder:"NAME" help:"What to call the agent where there is no wrapper to say."`
}

func (stateCmd) Help() string {
	return `Under aw wrap the report goes to the wrapper; otherwise the variables are written directly. With neither --msg nor JSON, a stdin that is no terminal is read for the JSON for up to half a second: in a loop that reads stdin, add </dev/null.

Examples:

	aw state working
	aw state waiting --msg 'Deploy to production?'
	aw state limited --msg 'resets at 3pm'`
}

// statePayload is what agents' notification hooks have in common.
type statePayload struct {
	Message any `json:"message"`
	Type    any `json:"notification_type"`
}

func (c stateCmd) Run() error {
	state, err := emit.ParseState(c.Word)
	if err != nil {
		return exitError{exitUsage, err}
	}
	var payload statePayload
	if c.JSON != "" {
		if err := json.Unmarshal([]byte(c.JSON), &payload); err != nil {
			return exitError{exitUsage, fmt.Errorf("the argument after %s is not a JSON object; give plain text with --msg", c.Word)}
		}
	} else if c.Msg == nil {
		payload = payloadOnStdin()
	}
	if state == emit.Waiting && payload.Type == "idle_prompt" {
		return nil // A reminder that the agent is idle asks for nothing.
	}
	message, _ := payload.Message.(string)
	signal.Ignore(syscall.SIGTTOU)
	// A glyph that cannot be drawn must not fail the script that asked for it.
	if err := wrap.ReportState(state, c.Agent, *cmp.Or(c.Msg, &message)); err != nil {
		warn(fmt.Errorf("%s is not reported: %w", state, err))
	}
	return nil
}

func payloadOnStdin() statePayload {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return statePayload{}
	}
	read := make(chan statePayload, 1)
	go func() {
		var payload statePayload
		_ = json.NewDecoder(io.LimitReader(os.Stdin, stateInputSize)).Decode(&payload) // Whatever else it holds has no message.
		read <- payload
	}()
	select {
	case payload := <-read:
		return payload
	case <-time.After(stateInputWait):
		return statePayload{}
	}
}
