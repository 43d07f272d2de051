// Package control is how other processes talk to a wrapper: the messages, a server on a private socket,
// and a client that works over any connection.
//
// A connection carries one request and its replies, each a line of JSON. Wrappers outlive upgrades of aw,
// so a client and a wrapper of different releases must understand each other: messages only ever gain fields.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"aw/emit"
	"aw/wrap/internal/engine"
)

// Version stands in each request and each reply as "v". The first release sent none, which reads as 0.
//
// Version 1 added the origin of a report, the codes of errors, and the rule that a prompt is
// answered only once the agent has taken it, or can no longer get it.
const Version = 1

// The values of a request's "op". Each has a request type below, unless it takes no arguments.
const (
	opStatus    = "get"
	opSubscribe = "follow"
	opRead      = "read"
	opReply     = "reply"
	opExplain   = "explain"
	opFocus     = "focus"
	opState     = "state"
	opHook      = "hook"
	opRename    = "rename"
	opPrompt    = "prompt"
	opView      = "view"
	opAnswer    = "answer"
	opInterrupt = "interrupt"
	// opCancel may follow a request. Unlike hanging up, it leaves the client able to hear the outcome.
	opCancel = "cancel"
)

// requestHeader is the part that all requests share.
type requestHeader struct {
	Version int    `json:"v"`
	Op      string `json:"op"`
}

type readRequest struct {
	requestHeader
	Above int `json:"above,omitempty"`
}

type focusRequest struct {
	requestHeader
	Token string `json:"text"`
}

type renameRequest struct {
	requestHeader
	Name string `json:"name"`
}

type stateRequest struct {
	requestHeader
	StateReport
}

type hookRequest struct {
	requestHeader
	HookReport
}

type promptRequest struct {
	requestHeader
	Prompt
	// Subscribe has the wrapper send its status once the prompt is taken, and each change after that.
	Subscribe bool `json:"follow"`
}

// StateReport is what `aw state` says.
type StateReport struct {
	Origin
	State   emit.State `json:"state"`
	Message string     `json:"text,omitempty"`
}

// HookReport is what `aw hook` says.
type HookReport struct {
	Origin
	Agent   string          `json:"agent"`
	Payload json.RawMessage `json:"payload"`
	// LongTexts are the whole of texts that Payload has only the start of.
	LongTexts []string `json:"long_texts,omitempty"`
}

// Origin says where a report came from. Version 0 gave only the Callers of a hook.
type Origin struct {
	// Callers are the process that ran the command, then its ancestors on the same terminal.
	Callers []int `json:"lineage,omitempty"`
	// Terminal is the device number of that terminal, or 0 if they have none.
	Terminal uint64 `json:"terminal,omitempty"`
	Place    Place  `json:"place,omitempty"`
}

// Prompt is text for the agent.
type Prompt struct {
	Text string `json:"text"`
	// OwnTurn holds the text back while the agent works, so that the next turn to end is this prompt's.
	OwnTurn bool `json:"own_turn,omitempty"`
	// WhenFree also holds it back while the agent waits, or a limit stops it.
	WhenFree bool `json:"when_free,omitempty"`
	// WithinMS is the time in which it must be submitted, or 0 for no limit.
	WithinMS int64 `json:"within_ms,omitempty"`
}

// Status is the present state of a wrapped agent.
type Status struct {
	emit.Info
	PID int `json:"pid"`
	// Starting says that the agent has drawn nothing yet, or was just sent a line: its state is about to change.
	Starting bool `json:"starting,omitempty"`
	// Outdated says that the state is the end of a turn from before the latest Prompt, and so no answer to it.
	Outdated bool `json:"outdated,omitempty"`
}

// replyHeader is the part that all replies share, and the whole of one that only says yes or no.
type replyHeader struct {
	Version int    `json:"v"`
	Error   string `json:"error,omitempty"`
	// Code is a key of errorCodes.
	Code string `json:"code,omitempty"`
	// Refused is how version 0 said that the code is "refused".
	Refused bool `json:"refused,omitempty"`
}

type statusReply struct {
	replyHeader
	Status Status `json:"standing"`
	Place  Place  `json:"place,omitempty"`
}

type readReply struct {
	replyHeader
	Lines []string `json:"lines,omitempty" layout:"kept"`
}

// Reply is what the agent said at the end of its last turn.
type Reply struct {
	Text string `json:"text" layout:"kept"`
	// Doubt says why the text may not be the whole reply as it was written. It is empty if there is none.
	Doubt string `json:"doubt,omitempty"`
}

type lastReply struct {
	replyHeader
	Reply Reply `json:"reply"`
}

type explainReply struct {
	replyHeader
	Explanation engine.Explanation `json:"explanation"`
}

// These errors keep their identity on the way from a wrapper to its client, as does context.DeadlineExceeded.
var (
	// ErrExited says that the agent, or its wrapper, is no longer there.
	ErrExited = errors.New("the agent has exited")
	// ErrRefused says that a prompt was not submitted, or that an answer was not sent.
	ErrRefused = errors.New("refused")
	// ErrOtherPane says that a report came from a pane other than the wrapper's.
	ErrOtherPane = errors.New("the report belongs to another pane")
)

// ErrUnreachable says that the way to a wrapper on another machine has broken.
var ErrUnreachable = errors.New("the connection was lost")

var errorCodes = map[string]error{
	"exited": ErrExited, "refused": ErrRefused, "other-pane": ErrOtherPane, "timeout": context.DeadlineExceeded,
}

// Error is a message for the user, with the error above that it stands for, if any.
type Error struct {
	Kind    error
	Message string
}

func (e Error) Error() string { return e.Message }

func (e Error) Unwrap() error { return e.Kind }

func headerFor(err error) replyHeader {
	header := replyHeader{Version: Version, Refused: errors.Is(err, ErrRefused)}
	if err == nil {
		return header
	}
	header.Error = err.Error()
	for code, kind := range errorCodes {
		if errors.Is(err, kind) {
			header.Code = code
		}
	}
	return header
}

func (h replyHeader) err() error {
	switch {
	case h.Refused:
		return Error{ErrRefused, "refused: " + h.Error}
	case h.Error != "":
		return Error{errorCodes[h.Code], h.Error}
	}
	return nil
}

func writeMessage(conn io.Writer, message any) error {
	encoder := json.NewEncoder(conn)
	encoder.SetEscapeHTML(false) // It would make a prompt or a payload up to six times as long.
	return encoder.Encode(message)
}
