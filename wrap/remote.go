package wrap

import (
	"context"
	"io"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
)

// ErrUnreachable is what a connection to another machine wraps when it breaks. It says nothing of the agent.
var ErrUnreachable = control.ErrUnreachable

// Connect opens a connection to the agent's wrapper, which takes one request. It is for passing requests on from another machine.
func (a Agent) Connect(ctx context.Context) (io.ReadWriteCloser, error) { return a.client().Dial(ctx) }

// Remote returns an agent on another machine. Each call of connect must lead to its Connect there.
// All that comes back is treated as untrusted text.
func Remote(host string, record emit.Record, pid int, connect func(context.Context) (io.ReadWriteCloser, error)) Agent {
	a := Agent{Info: record.Clean(), PID: pid, Seen: record.Seen, unread: record.Unread, via: host, connect: connect}
	a.Name = host + ":" + a.Name
	return a
}

// Via names the host of a Remote agent. It is empty for one on this machine.
func (a Agent) Via() string { return a.via }

// AddMarks notes on Remote agents what the user has seen of them on this machine.
func AddMarks(agents []Agent) { addMarks(agents, time.Now()) }

func (a Agent) client() control.Client {
	if a.connect != nil {
		return control.Client{Dial: a.connect, Untrusted: true}
	}
	return a.socket.Client()
}
