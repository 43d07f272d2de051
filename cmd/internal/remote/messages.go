// Package remote reaches the agents of other machines, through a command of the user's such as ssh.
//
// That command runs `aw serve` there, which prints a greeting. From then on its stdin and stdout carry many streams at once (yamux).
// Only the near end opens one. Each begins with a request, and then has lines of JSON as answers, or is joined to a wrapper's socket.
// Either end may be the newer aw, so messages only ever gain fields. All that the far end sends is untrusted.
package remote

import (
	"context"
	"errors"
	"io"

	"aw/cmd/internal/spawn"
	"aw/emit"
	"aw/wrap"

	"github.com/hashicorp/yamux"
)

const (
	greeting = "aw serves here"
	// maxMessage bounds a request or an answer in bytes, and maxAgents the list of one host.
	maxMessage = 16 << 20
	maxAgents  = 1000
)

// The values of a request's Op.
const (
	opList    = "list"
	opFollow  = "follow"
	opFind    = "find"
	opAwait   = "await"
	opConnect = "connect"
	opSpawn   = "spawn"
	opPane    = "pane"
)

type request struct {
	Op string `json:"op"`
	// Name is an agent's, or a pane's id.
	Name    string         `json:"name,omitempty"`
	Wrapper int            `json:"wrapper,omitempty"`
	Above   int            `json:"above,omitempty"`
	Spawn   *spawn.Request `json:"spawn,omitempty"`
}

type answer struct {
	Agents []entry `json:"agents,omitempty"`
	Text   string  `json:"text,omitempty"`
	// Note is something for the user. Another answer follows it.
	Note   string `json:"note,omitempty"`
	Error  string `json:"error,omitempty"`
	Exited bool   `json:"exited,omitempty"`
}

type entry struct {
	Record  emit.Record `json:"record"`
	PID     int         `json:"pid"`
	Wrapper int         `json:"wrapper"`
}

// farError is a failure on the other machine.
type farError struct {
	message string
	exited  bool
}

func (e farError) Error() string { return e.message }

func (e farError) Is(target error) bool { return e.exited && errors.Is(target, wrap.ErrExited) }

func streamOptions() *yamux.Config {
	options := yamux.DefaultConfig()
	options.LogOutput = io.Discard
	return options
}

// duplex joins the two pipes of a process.
type duplex struct {
	io.Reader
	io.Writer
	close context.CancelFunc
}

func (d duplex) Close() error {
	d.close()
	return nil
}
